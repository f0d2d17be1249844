/** What readers and administrators see and do: the reading order, a study, verdicts, operations. */
package org.sonotriage.worklist;
