/** What an administrator sees and does. */
package org.sonotriage.operations;
