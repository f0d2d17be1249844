/** Where in the breast an image was taken, as its header and the sonographer's annotation state it. */
package org.sonotriage.scan.place;
