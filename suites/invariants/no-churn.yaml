apiVersion: scalesafe/v1
kind: Invariant
name: no-churn
summary: While demand stands still, machines are not launched and removed over and over.
expect:
  # Two rounds are allowed, for a controller that overshoots and corrects itself. So is replacing an idle machine once:
  # that harms no pod, and looks just like renewing a machine for its age or its price.
  - always: pools.all(name, pools[name].churn < 3)
    because: With no change in demand, a controller may not launch and remove machines a third time.
