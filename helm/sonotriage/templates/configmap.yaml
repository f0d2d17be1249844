{{- $settings := merge (include "sonotriage.derivedSettings" . | fromYaml) .Values.settings }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "sonotriage.name" . }}
  labels: {{- include "sonotriage.labels" . | nindent 4 }}
data:
  application.properties: |
    {{- range $name, $value := include "sonotriage.flatten" (list "sonotriage." $settings) | fromYaml }}
    {{ $name }}={{ $value | replace "\\" "\\\\" | replace "\n" "\\n" }}
    {{- end }}
