/** The short way into the tables, for an image that follows another of its study. */
package org.sonotriage.store.intake;
