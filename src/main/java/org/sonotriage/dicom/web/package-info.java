/** STOW-RS messages (PS3.18 10.5), apart from any HTTP server or client. */
package org.sonotriage.dicom.web;
