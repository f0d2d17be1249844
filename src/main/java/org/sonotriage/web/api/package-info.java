/** The REST API. */
package org.sonotriage.web.api;
