apiVersion: v2
name: sonotriage
description: Breast ultrasound triage for any PACS. Research software, not a cleared medical device.
type: application
version: 0.8.0
appVersion: 0.8.0
kubeVersion: ">=1.25.0-0"
