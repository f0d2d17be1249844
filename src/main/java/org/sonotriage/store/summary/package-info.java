/** Studies and deliveries as lists show them. */
package org.sonotriage.store.summary;
