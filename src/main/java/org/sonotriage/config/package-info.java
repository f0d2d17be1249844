/** Every setting, where it comes from, and all checks on it. */
package org.sonotriage.config;
