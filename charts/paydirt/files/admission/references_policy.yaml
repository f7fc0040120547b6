# The operator starts pods on an author's behalf. Whatever lends the author such a pod's place or
# identity takes the right to create Jobs, or a narrower right: see docs/install.md.
#
# Sources, outputs and pod fields need a right unless they are named here as harmless. The group
# grants.paydirt.dev exists only in roles, so no wildcard for Paydirt's own kinds includes it.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: references
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [mining.paydirt.dev]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [miningjobs, miningschedules]
        # Argo CD takes the server's defaults for a difference unless they are written out.
        scope: "*"
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
  matchConditions:
    # Judging every update would refuse label edits, and hang foreground
    # deletion, in which the garbage collector updates the object.
    - name: creates-or-changes-more-than-suspend
      expression: |-
        request.operation == 'CREATE' ||
        object.metadata.?labels[?'kueue.x-k8s.io/priority-class'] != oldObject.metadata.?labels[?'kueue.x-k8s.io/priority-class'] ||
        [[dyn(object.spec), dyn(oldObject.spec)], [dyn(oldObject.spec), dyn(object.spec)]].exists(pair,
          pair[0].exists(field, field != 'suspend' && !(field in pair[1] && pair[0][field] == pair[1][field])))
  variables:
    - name: template
      expression: "request.kind.kind == 'MiningSchedule' ? dyn(object.spec).jobTemplate : dyn(object)"
    - name: job
      expression: variables.template.spec
    - name: output
      expression: variables.job.?output.orValue({})
    - name: pod
      expression: variables.job.?pod.orValue({})
    # A map's keys come in any order, and a refusal's message is computed apart from its check. So the
    # next two name the fields that may stand side by side, and then add whichever else is set.
    - name: outputFields
      expression: |-
        ['postgres'].filter(field, field in variables.output) +
        variables.output.map(field, !(field in ['postgres', 'formats', 'latest']), string(field))
    - name: podFields
      expression: |-
        [['serviceAccountName', 'priorityClassName', 'nodeSelector', 'tolerations', 'labels', 'annotations', 'securityContext']].map(known,
          known.filter(field, field in variables.pod) + variables.pod.map(field, !(field in known) && field != 'resources', string(field)))[0]
    # A place is a verb, the name of a source's or the output's field, and that field's value.
    - name: places
      expression: |-
        ([dyn(variables.job.dataset)] +
         (has(variables.job.dataset.items) ? [dyn(variables.job.dataset.items)] : []) +
         variables.job.dataset.?lookups.orValue([])
        ).map(table, table.source.map(kind, [dyn('read'), dyn(kind), dyn(table.source[kind])])[0]).filter(p, p[1] != 'inline') +
        variables.outputFields.map(kind, [dyn('write'), dyn(kind), dyn(variables.output[kind])])
    # A need is a verb, an API group, a resource and a name.
    - name: placeNeeds
      expression: |-
        variables.places.map(p, has(p[2].secretName), ['get', '', 'secrets', string(p[2].secretName)]) +
        variables.places.map(p,
          p[1] == 'configMap' ? ['get', '', 'configmaps', string(p[2].name)] :
          p[1] == 'volume' ? [string(p[0]), 'grants.paydirt.dev', 'claims', string(p[2].claimName)] :
          [string(p[0]), 'grants.paydirt.dev', 'protocols', string(p[1])])
    - name: podNeeds
      expression: |-
        variables.podFields.map(field, size(variables.pod[field]) > 0,
          field == 'serviceAccountName' ? ['impersonate', '', 'serviceaccounts', string(variables.pod[field])] :
          field == 'priorityClassName' ? ['use', 'grants.paydirt.dev', 'priorityclasses', string(variables.pod[field])] :
          ['use', 'grants.paydirt.dev', 'podfields', string(field)]) +
        [dyn(object), dyn(variables.template)].map(o, string(o.?metadata.?labels[?'kueue.x-k8s.io/priority-class'].orValue('')))
          .map(name, name != '', ['use', 'grants.paydirt.dev', 'workloadpriorityclasses', name])
    - name: needs
      expression: variables.placeNeeds + variables.podNeeds
    - name: refusals
      expression: |-
        variables.needs.map(need, 'this takes the right to create Jobs in the namespace ' + request.namespace + ', or to ' +
          need[0] + ' ' + need[2] + '/' + need[3] + (need[1] == '' ? '' : ' in the API group ' + need[1]))
    # The needs that are left to check: none for an author who could start such a pod anyway.
    - name: open
      expression: |-
        size(variables.needs) == 0 || authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed() ? [] :
        variables.needs.map(need, authorizer.group(need[1]).resource(need[2]).namespace(request.namespace).name(need[3]))
  # An expression's cost limit allows two authorization checks, and a message can make none. So each
  # need has a validation of its own.
  validations:
    - expression: size(variables.open) <= 20
      message: a spec that needs more than 20 narrow rights takes the right to create Jobs
      reason: Forbidden
    - {expression: "size(variables.open) <= 0 || variables.open[0].check(variables.needs[0][0]).allowed()", messageExpression: "variables.refusals[0]", reason: Forbidden}
    - {expression: "size(variables.open) <= 1 || variables.open[1].check(variables.needs[1][0]).allowed()", messageExpression: "variables.refusals[1]", reason: Forbidden}
    - {expression: "size(variables.open) <= 2 || variables.open[2].check(variables.needs[2][0]).allowed()", messageExpression: "variables.refusals[2]", reason: Forbidden}
    - {expression: "size(variables.open) <= 3 || variables.open[3].check(variables.needs[3][0]).allowed()", messageExpression: "variables.refusals[3]", reason: Forbidden}
    - {expression: "size(variables.open) <= 4 || variables.open[4].check(variables.needs[4][0]).allowed()", messageExpression: "variables.refusals[4]", reason: Forbidden}
    - {expression: "size(variables.open) <= 5 || variables.open[5].check(variables.needs[5][0]).allowed()", messageExpression: "variables.refusals[5]", reason: Forbidden}
    - {expression: "size(variables.open) <= 6 || variables.open[6].check(variables.needs[6][0]).allowed()", messageExpression: "variables.refusals[6]", reason: Forbidden}
    - {expression: "size(variables.open) <= 7 || variables.open[7].check(variables.needs[7][0]).allowed()", messageExpression: "variables.refusals[7]", reason: Forbidden}
    - {expression: "size(variables.open) <= 8 || variables.open[8].check(variables.needs[8][0]).allowed()", messageExpression: "variables.refusals[8]", reason: Forbidden}
    - {expression: "size(variables.open) <= 9 || variables.open[9].check(variables.needs[9][0]).allowed()", messageExpression: "variables.refusals[9]", reason: Forbidden}
    - {expression: "size(variables.open) <= 10 || variables.open[10].check(variables.needs[10][0]).allowed()", messageExpression: "variables.refusals[10]", reason: Forbidden}
    - {expression: "size(variables.open) <= 11 || variables.open[11].check(variables.needs[11][0]).allowed()", messageExpression: "variables.refusals[11]", reason: Forbidden}
    - {expression: "size(variables.open) <= 12 || variables.open[12].check(variables.needs[12][0]).allowed()", messageExpression: "variables.refusals[12]", reason: Forbidden}
    - {expression: "size(variables.open) <= 13 || variables.open[13].check(variables.needs[13][0]).allowed()", messageExpression: "variables.refusals[13]", reason: Forbidden}
    - {expression: "size(variables.open) <= 14 || variables.open[14].check(variables.needs[14][0]).allowed()", messageExpression: "variables.refusals[14]", reason: Forbidden}
    - {expression: "size(variables.open) <= 15 || variables.open[15].check(variables.needs[15][0]).allowed()", messageExpression: "variables.refusals[15]", reason: Forbidden}
    - {expression: "size(variables.open) <= 16 || variables.open[16].check(variables.needs[16][0]).allowed()", messageExpression: "variables.refusals[16]", reason: Forbidden}
    - {expression: "size(variables.open) <= 17 || variables.open[17].check(variables.needs[17][0]).allowed()", messageExpression: "variables.refusals[17]", reason: Forbidden}
    - {expression: "size(variables.open) <= 18 || variables.open[18].check(variables.needs[18][0]).allowed()", messageExpression: "variables.refusals[18]", reason: Forbidden}
    - {expression: "size(variables.open) <= 19 || variables.open[19].check(variables.needs[19][0]).allowed()", messageExpression: "variables.refusals[19]", reason: Forbidden}
