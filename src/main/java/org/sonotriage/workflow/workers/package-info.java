/** The threads that run the steps, and their pace and metrics. */
package org.sonotriage.workflow.workers;
