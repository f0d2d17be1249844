/** The data folder, and the received files in it. */
package org.sonotriage.store.files;
