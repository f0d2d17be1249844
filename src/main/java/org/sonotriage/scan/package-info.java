/** What an image is: breast or not, tissue area, scale, side and mode. */
package org.sonotriage.scan;
