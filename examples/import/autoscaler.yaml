# An invented autoscaler, in the shape that `kubectl get deployment -o yaml` prints.
apiVersion: apps/v1
kind: Deployment
metadata: { name: cluster-autoscaler, namespace: kube-system }
spec:
  template:
    spec:
      containers:
        - name: autoscaler
          image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.30.0
          command:
            - ./cluster-autoscaler
            - --cloud-provider=aws
            - --nodes=1:10:shop-workers
            - --scale-down-unneeded-time=40m
            - --expander=least-waste
          env:
            - { name: AWS_REGION, value: eu-west-1 }
