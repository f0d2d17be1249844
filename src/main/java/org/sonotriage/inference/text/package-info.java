/** Finds and reads the text that is burned into a picture. It may name the patient, so none of it is kept or logged. */
package org.sonotriage.inference.text;
