/** The commands that work on files, with no server. */
package org.sonotriage.cli.files;
