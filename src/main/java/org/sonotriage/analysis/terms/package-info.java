/** A lesion in the words of the BI-RADS lexicon. */
package org.sonotriage.analysis.terms;
