/** What readers see and do: the reading order, a study's view, and verdicts. */
package org.sonotriage.worklist;
