/** The accuracy report: as text, as data and as a page. */
package org.sonotriage.evaluation;
