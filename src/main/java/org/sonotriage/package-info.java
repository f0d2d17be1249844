/** What every package may use. */
package org.sonotriage;
