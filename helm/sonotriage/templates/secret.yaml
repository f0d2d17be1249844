apiVersion: v1
kind: Secret
metadata:
  name: {{ include "sonotriage.name" . }}-env
  labels: {{- include "sonotriage.labels" . | nindent 4 }}
data:
  {{- /* The URL may hold a password too. */}}
  QUARKUS_DATASOURCE_JDBC_URL: {{ .Values.database.url | b64enc | quote }}
  QUARKUS_DATASOURCE_USERNAME: {{ .Values.database.username | b64enc | quote }}
  {{- with .Values.database.password }}
  QUARKUS_DATASOURCE_PASSWORD: {{ b64enc . | quote }}
  {{- end }}
  {{- range $name, $value := include "sonotriage.flatten" (list "sonotriage." .Values.secretSettings) | fromYaml }}
  {{ regexReplaceAll "[.-]" $name "_" | upper }}: {{ b64enc $value | quote }}
  {{- end }}
