image:
  repository: registry.hospital.example/sonotriage
  pullSecrets: [registry]
replicas: 3
shadow: false
callers: [US_ROOM_1@10.1.2.21, MAIN_PACS@10.9.0.0/24]
breastOnlyCallers: ["BREAST_1@fd00::21"]
settings:
  pacs: MAIN_PACS@pacs.hospital.example:104
  pacs-tls: true
  results: [seg, sr]
  viewer-url: https://viewer.hospital.example/viewer?StudyInstanceUIDs={studyUid}
  destinations.archive.stow: https://vna.hospital.example/dicom-web
  oidc:
    url: https://login.hospital.example
    client-id: HOSPITAL\sonotriage
secretSettings:
  oidc.client-secret: "of \"oidc\""
  destinations: {archive: {authorization: Bearer of-archive}}
existingSecret: more
database:
  url: jdbc:postgresql://db.hospital.example/sonotriage
  existingSecret: db-app
persistence: {accessMode: ReadWriteMany, storageClass: shared}
tls: {existingSecret: own-certificate, trustedSecret: authorities, dicom: mutual, https: true}
dicomService: {type: LoadBalancer, port: 104}
ingress: {enabled: true, host: sonotriage.hospital.example, tlsSecret: pages}
trustedProxies: [10.244.0.0/16]
networkPolicy:
  httpFrom:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress}}
  egress:
    - to: [{ipBlock: {cidr: 10.9.0.0/16}}]
extraVolumes: [{name: pack, persistentVolumeClaim: {claimName: pack}}]
extraVolumeMounts: [{name: pack, mountPath: /pack, readOnly: true}]
nodeSelector: {pool: imaging}
