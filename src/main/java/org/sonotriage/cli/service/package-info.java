/** The commands that run the service, or look after it. */
package org.sonotriage.cli.service;
