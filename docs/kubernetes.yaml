# Stateless replicas that scale on CPU. This manifest has not been run on a cluster.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gramjudge
spec:
  selector:
    matchLabels: {app: gramjudge}
  template:
    metadata:
      labels: {app: gramjudge}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      # Otherwise the Service below would set GRAMJUDGE_PORT to a URL in every pod.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60
      containers:
        - name: gramjudge
          image: gramjudge:0.1.0 # build it from the Dockerfile, and push it where the cluster can pull
          ports:
            - {name: http, containerPort: 8000}
          env:
            # kubectl create secret generic gramjudge --from-literal=api-key=KEY
            - name: GRAMJUDGE_API_KEY
              valueFrom:
                secretKeyRef: {name: gramjudge, key: api-key}
          resources:
            requests: {cpu: "2", memory: 600Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            preStop: # keep serving until the Service has removed this endpoint
              exec: {command: [sleep, "5"]}
---
apiVersion: v1
kind: Service
metadata:
  name: gramjudge
spec:
  selector: {app: gramjudge}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gramjudge
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gramjudge}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
