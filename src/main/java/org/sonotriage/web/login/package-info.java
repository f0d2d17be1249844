/** How a request comes to be somebody's. */
package org.sonotriage.web.login;
