/** What is said of a study, as pure functions. The words and colours here are shared by all forms. */
package org.sonotriage.report;
