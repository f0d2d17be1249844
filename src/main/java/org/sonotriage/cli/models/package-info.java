/** The commands that measure, calibrate and train packs. */
package org.sonotriage.cli.models;
