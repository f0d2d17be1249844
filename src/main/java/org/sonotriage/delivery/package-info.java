/** Handing one object to one destination. */
package org.sonotriage.delivery;
