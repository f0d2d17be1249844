/** Runs the Python trainer stage by stage, and assembles the pack. */
package org.sonotriage.training;
