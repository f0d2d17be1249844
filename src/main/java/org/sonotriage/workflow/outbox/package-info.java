/** From a study to its results and alerts, and on to each destination. */
package org.sonotriage.workflow.outbox;
