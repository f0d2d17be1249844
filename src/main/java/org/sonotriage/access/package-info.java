/** Users, sessions, tokens and the audit trail. */
package org.sonotriage.access;
