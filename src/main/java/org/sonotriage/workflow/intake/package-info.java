/** From a sender's bytes to an image in its study. */
package org.sonotriage.workflow.intake;
