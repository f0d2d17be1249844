/** Studies, deliveries and senders as lists show them. */
package org.sonotriage.store.summary;
