/** Makes the flow durable: the steps between intake and the outbox, which meet only in the store. */
package org.sonotriage.workflow;
