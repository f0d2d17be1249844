/** The options and the output that commands share. */
package org.sonotriage.cli.common;
