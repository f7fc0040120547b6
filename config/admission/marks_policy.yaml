# A schedule knows its jobs by these labels and annotations. An author who could set them could pass
# any job off as a schedule's result.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: marks
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [mining.paydirt.dev]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [miningjobs]
        scope: "*"
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
  variables:
    - name: old
      expression: "request.operation == 'CREATE' ? dyn({}) : dyn(oldObject.metadata)"
    - name: changed
      expression: |-
        ['schedule', 'schedule-uid'].map(name, 'mining.paydirt.dev/' + name).filter(key,
          object.metadata.?labels[?key].hasValue() && object.metadata.labels[?key] != variables.old.?labels[?key]) +
        ['slot', 'rerun', 'backfill'].map(name, 'mining.paydirt.dev/' + name).filter(key,
          object.metadata.?annotations[?key].hasValue() && object.metadata.annotations[?key] != variables.old.?annotations[?key])
  validations:
    # The operator has this right, and so does a tool that restores backups.
    - expression: |-
        size(variables.changed) == 0 || authorizer.group('mining.paydirt.dev').resource('miningschedules').subresource('status')
          .namespace(request.namespace).check('patch').allowed()
      messageExpression: "'only a MiningSchedule marks its jobs: remove ' + variables.changed.join(', ') + ' from the labels and annotations'"
      reason: Forbidden
