/** Images to a study: grouping, repeats and priority. */
package org.sonotriage.study;
