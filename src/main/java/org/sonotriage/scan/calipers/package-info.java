/** The measuring calipers that a sonographer leaves in a picture. */
package org.sonotriage.scan.calipers;
