/** Makes the flow durable: intake, spool, jobs and outbox. */
package org.sonotriage.workflow;
