/** The way to the database, and the one helper for plain SQL: statements in, records out. */
package org.sonotriage.sql;
