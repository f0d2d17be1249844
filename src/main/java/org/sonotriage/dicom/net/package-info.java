/** Associations, C-ECHO and C-STORE. */
package org.sonotriage.dicom.net;
