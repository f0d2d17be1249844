/** Scored images put together into studies, and those into a reading list. */
package org.sonotriage.evaluation.simulation;
