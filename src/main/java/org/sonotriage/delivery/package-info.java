/** Handing one parcel to one destination. */
package org.sonotriage.delivery;
