/** The one owner of the tables and the spool: entities whose methods are the life cycle, and their repositories. */
package org.sonotriage.store;
