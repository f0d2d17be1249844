/** The pages and the REST API. */
package org.sonotriage.web;
