package org.sonotriage.scan.calipers;

/** How surely something is a cross, the surest first. */
enum Clarity {
    /** Beyond doubt. */
    PLAIN,
    /** One arm is lost in bright tissue or in other ink. It counts as the twin of a plain one. */
    FAIR,
    /** Half of it is lost. A dotted line or a second axis must also lead to it. */
    FAINT
}
