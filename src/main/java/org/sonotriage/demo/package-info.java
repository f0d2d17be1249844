/** Simulated scans, and a scanner to send them. */
package org.sonotriage.demo;
