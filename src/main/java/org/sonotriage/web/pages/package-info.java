/** The pages, drawn by the templates in {@code resources/templates}. */
package org.sonotriage.web.pages;
