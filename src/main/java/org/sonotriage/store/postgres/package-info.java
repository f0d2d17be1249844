/** The embedded database. */
package org.sonotriage.store.postgres;
