/** A priority as HL7 or JSON. */
package org.sonotriage.report.alert;
