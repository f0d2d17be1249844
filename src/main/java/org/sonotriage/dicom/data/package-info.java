/** Data sets and files: the standard, and nothing about breasts. */
package org.sonotriage.dicom.data;
