/** Plain SQL in, records out. */
package org.sonotriage.sql;
