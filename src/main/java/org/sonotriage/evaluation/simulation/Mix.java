package org.sonotriage.evaluation.simulation;

import org.sonotriage.study.Evidence;

/** What a simulated study is made of. The first is the assumption, and the others show how much hangs on it. */
public enum Mix {
    /** On average 40% of its images show a benign lesion, about as in BUS-UCLM's patients without cancer. */
    ASSUMED("assumed", "20 images, 0 to 4 benign lesions", Evidence.FULL_STUDY, 0, 4, 4),
    NO_BENIGN("noBenign", "20 images, no benign lesion", Evidence.FULL_STUDY, 0, 0, 4),
    FOUR_BENIGN("fourBenign", "20 images, 4 benign lesions", Evidence.FULL_STUDY, 4, 4, 4),
    CANCER_SEEN_ONCE("cancerSeenOnce", "20 images, cancer on only one", Evidence.FULL_STUDY, 0, 4, 1),
    SHORT("short", "10 images, 0 to 2 benign lesions", 10, 0, 2, 4),
    LONG("long", "40 images, 0 to 8 benign lesions", 40, 0, 8, 4);

    final String key;
    final String title;
    final int images;
    final int fewestBenign;
    final int mostBenign;
    final int mostCancerViews;

    Mix(String key, String title, int images, int fewestBenign, int mostBenign, int mostCancerViews) {
        this.key = key;
        this.title = title;
        this.images = images;
        this.fewestBenign = fewestBenign;
        this.mostBenign = mostBenign;
        this.mostCancerViews = mostCancerViews;
    }
}
