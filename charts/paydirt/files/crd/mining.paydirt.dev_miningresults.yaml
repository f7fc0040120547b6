---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: miningresults.mining.paydirt.dev
spec:
  group: mining.paydirt.dev
  names:
    kind: MiningResult
    listKind: MiningResultList
    plural: miningresults
    singular: miningresult
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.ownerReferences[0].name
      name: Job
      type: string
    - jsonPath: .status.progress.stage
      name: Stage
      type: string
    - jsonPath: .status.progress.percent
      name: Percent
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          A MiningResult is where one miner pod gets its task and reports to the operator. The operator
          creates it, and its MiningJob owns it.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: Spec is the run's task. Only the first shard's MiningResult
              has the job, and all pods read it there.
            properties:
              job:
                description: Job is the MiningJob's spec for this run, with window.last
                  turned into from and to.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              outputName:
                description: OutputName is the name, without an ending, of the files
                  that spec.output asks for.
                maxLength: 200
                type: string
              payload:
                description: |-
                  Payload is a copy of status.payload, for a backup that is restored without statuses. The operator
                  sets it after a successful run, where the object has room for both.
                format: byte
                type: string
              schedule:
                description: Schedule names the MiningSchedule that created the job.
                  It is unset for a job that stands alone.
                type: string
              slot:
                description: Slot is the time that the schedule created the job for.
                format: date-time
                type: string
            type: object
          status:
            default: {}
            description: Status is written by the pod.
            properties:
              border:
                description: Border is what a shard has proven so far. Shards with
                  the same digest prune by it.
                items:
                  description: Step is one step of a border.
                  properties:
                    count:
                      description: Count is a number of itemsets or, on a skyline,
                        a support.
                      format: int64
                      type: integer
                    utility:
                      description: Utility is the utility that they reach, in the
                        data's smallest unit.
                      format: int64
                      type: integer
                  required:
                  - count
                  - utility
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              digest:
                description: Digest tells the data that a shard read from any other.
                maxLength: 128
                type: string
              payload:
                description: Payload is the compressed result, of at most 1 MiB. It
                  is unset until the pod has finished.
                maxLength: 1398104
                pattern: ^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$
                type: string
              progress:
                description: Progress is first set when the pod starts.
                properties:
                  advice:
                    description: Advice appears once a search has run for ten seconds.
                      It says what makes it hard, and what helps.
                    maxLength: 512
                    type: string
                  border:
                    description: Border is the utility that an itemset now needs to
                      enter the result.
                    maxLength: 32
                    type: string
                  nodes:
                    description: Nodes counts the prefixes that the search has extended.
                    format: int64
                    type: integer
                  percent:
                    description: |-
                      Percent is how much of the data is read, or how many of the groups are searched. It is unset where
                      that is not known, as it never is within one search.
                    format: int32
                    maximum: 100
                    minimum: 0
                    type: integer
                  stage:
                    description: Stage is what is being done. With shards, it is that
                      of the one furthest behind.
                    enum:
                    - Reading
                    - Searching
                    - Merging
                    - Writing
                    type: string
                required:
                - stage
                type: object
              usage:
                description: Usage comes with each report of progress, and when the
                  pod ends.
                properties:
                  cpuMilliseconds:
                    description: CPUMilliseconds is the sum over all threads.
                    format: int64
                    type: integer
                  peakBytes:
                    description: PeakBytes is the most memory that the process has
                      held.
                    format: int64
                    type: integer
                  stageMilliseconds:
                    additionalProperties:
                      format: int64
                      type: integer
                    description: StageMilliseconds has the time in each stage.
                    maxProperties: 8
                    type: object
                  version:
                    description: Version is the miner's version.
                    maxLength: 128
                    type: string
                required:
                - cpuMilliseconds
                - peakBytes
                type: object
            type: object
            x-kubernetes-validations:
            - message: the payload is written only once
              rule: '!has(oldSelf.payload) || has(self.payload) && self.payload ==
                oldSelf.payload'
        type: object
    served: true
    storage: true
    subresources:
      status: {}
