---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: miningschedules.mining.paydirt.dev
spec:
  group: mining.paydirt.dev
  names:
    categories:
    - paydirt
    kind: MiningSchedule
    listKind: MiningScheduleList
    plural: miningschedules
    shortNames:
    - msched
    singular: miningschedule
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.schedule
      name: Schedule
      type: string
    - jsonPath: .spec.timeZone
      name: Time zone
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.lastRun
      name: Last run
      type: string
    - jsonPath: .status.conditions[?(@.type=="LastRunSucceeded")].reason
      name: Last outcome
      type: string
    - jsonPath: .status.lastSuccessfulTime
      name: Last success
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A MiningSchedule creates MiningJobs on a cron schedule, as a
          CronJob creates Jobs.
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
            description: Spec says when to create which job.
            properties:
              backfill:
                description: |-
                  Backfill runs past slots, each over its own window, whenever its from, to or id gets a new value.
                  Removing it starts no more of them.
                properties:
                  from:
                    description: From is the inclusive start. It is in the schedule's
                      time zone, unless it names one.
                    maxLength: 40
                    type: string
                    x-kubernetes-validations:
                    - message: must be a date such as 2026-03-01, or a date and time
                        such as 2026-03-01T06:00:00Z
                      rule: self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[-+][01][0-9]:[0-5][0-9])?)?$')
                        && timestamp(self.substring(0, 10) + 'T00:00:00Z').getHours()
                        == 0
                  id:
                    description: ID tells this request from an earlier one for the
                      same span.
                    maxLength: 253
                    type: string
                  parallelism:
                    description: Parallelism is the most slots that run at once. Unset,
                      it is 3.
                    format: int32
                    maximum: 64
                    minimum: 1
                    type: integer
                  to:
                    description: To is the exclusive end. Slots that have not come
                      when the backfill begins are left out.
                    maxLength: 40
                    type: string
                    x-kubernetes-validations:
                    - message: must be a date such as 2026-03-01, or a date and time
                        such as 2026-03-01T06:00:00Z
                      rule: self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[-+][01][0-9]:[0-5][0-9])?)?$')
                        && timestamp(self.substring(0, 10) + 'T00:00:00Z').getHours()
                        == 0
                required:
                - from
                - to
                type: object
                x-kubernetes-validations:
                - message: from must be before to, which is exclusive
                  rule: size(self.from) > 10 || size(self.to) > 10 || self.from <
                    self.to
              concurrencyPolicy:
                default: Forbid
                description: |-
                  ConcurrencyPolicy says what happens when a slot comes while a job is still active: Allow runs
                  both, Forbid waits for the active job to end, and Replace deletes it. A job that is stuck
                  waiting is failed and replaced under each.
                enum:
                - Allow
                - Forbid
                - Replace
                type: string
              failedJobsHistoryLimit:
                default: 1
                description: FailedJobsHistoryLimit is the number of failed jobs to
                  keep.
                format: int32
                maximum: 2147483647
                minimum: 0
                type: integer
              jobTemplate:
                description: JobTemplate is the job to create. A change applies to
                  later jobs only.
                properties:
                  metadata:
                    description: Metadata is copied to each job.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations are added to each job.
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels are added to each job.
                        type: object
                    type: object
                  spec:
                    description: Spec is each job's spec. Its window.last becomes
                      from and to, counted back from the slot.
                    properties:
                      algorithm:
                        default: TKO
                        description: |-
                          Algorithm is TKO or TKU for the k itemsets of highest utility, or SFU for the skyline of
                          utility and support. TKO and TKU give the same result, and TKO is faster.
                        enum:
                        - TKO
                        - TKU
                        - SFU
                        type: string
                      constraints:
                        description: |-
                          Constraints narrow the itemsets that compete. They apply inside the search, so the result is
                          exact. Unset, every itemset competes.
                        properties:
                          closed:
                            description: Closed keeps only itemsets that have no superset
                              with the same support.
                            type: boolean
                          disjoint:
                            description: |-
                              Disjoint gives the best itemset, then the best that shares no item with it, and so on. Items in
                              include may be shared. SFU refuses it.
                            type: boolean
                          exclude:
                            description: Exclude lists items to drop from the data,
                              such as postage.
                            items:
                              maxLength: 1024
                              minLength: 1
                              type: string
                            maxItems: 10000
                            type: array
                            x-kubernetes-list-type: atomic
                          include:
                            description: Include lists items that every itemset must
                              hold.
                            items:
                              maxLength: 1024
                              minLength: 1
                              type: string
                            maxItems: 64
                            type: array
                            x-kubernetes-list-type: set
                          maxItems:
                            description: MaxItems is the most items in an itemset.
                              Unset, there is no limit.
                            format: int32
                            maximum: 2147483647
                            minimum: 1
                            type: integer
                          minAffinity:
                            description: |-
                              MinAffinity, such as "2", keeps only bundles in which each pair of items sells together at least
                              so many times more often than chance. Such a bundle has two or more items, and is in ten or more
                              transactions. Unset, items need have nothing to do with each other.
                            maxLength: 20
                            pattern: ^[0-9]+(\.[0-9]+)?$
                            type: string
                          minItems:
                            description: MinItems is the fewest items in an itemset.
                              Unset, single items count.
                            format: int32
                            maximum: 2147483647
                            minimum: 1
                            type: integer
                          minSupport:
                            description: MinSupport is the fewest transactions that
                              must hold an itemset. Unset, one is enough.
                            format: int32
                            maximum: 2147483647
                            minimum: 1
                            type: integer
                        type: object
                        x-kubernetes-validations:
                        - message: minItems must not be above maxItems
                          rule: '!has(self.minItems) || !has(self.maxItems) || self.minItems
                            <= self.maxItems'
                        - message: include must not list more items than maxItems
                          rule: '!has(self.include) || !has(self.maxItems) || size(self.include)
                            <= self.maxItems'
                        - message: an item must not be in both include and exclude
                          rule: '!has(self.include) || !has(self.exclude) || self.include.all(item,
                            !(item in self.exclude))'
                      dataset:
                        description: Dataset says where the transactions are, and
                          how to read them.
                        properties:
                          allFiles:
                            description: |-
                              AllFiles reads a Delta Lake, Hudi or Iceberg table as plain files, which is right only for one
                              that was never changed but by appending. Unset, such a table is refused.
                            type: boolean
                          columns:
                            description: |-
                              Columns says what the columns of the order lines mean. Every format but SPMF and Baskets
                              requires it.
                            properties:
                              item:
                                description: Item is the column that identifies the
                                  product.
                                maxLength: 4096
                                minLength: 1
                                type: string
                              label:
                                description: Label is the column with the product's
                                  name. Unset, names come from the items table, if
                                  any.
                                maxLength: 4096
                                minLength: 1
                                type: string
                              quantity:
                                description: Quantity is the column with the number
                                  of units. It is multiplied by the unit profit.
                                maxLength: 4096
                                minLength: 1
                                type: string
                              transaction:
                                description: Transaction lists the columns that together
                                  identify an order.
                                items:
                                  description: |-
                                    Expression is the name of a column or, where no column has that name, an SQL expression such as
                                    quantity * (price - cost).
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                maxItems: 16
                                minItems: 1
                                type: array
                                x-kubernetes-list-type: atomic
                              unitProfit:
                                description: UnitProfit is the column with the profit
                                  on one unit. Unset, it comes from the items table.
                                maxLength: 4096
                                minLength: 1
                                type: string
                              utility:
                                description: Utility is the column with the line's
                                  total, in place of quantity and unit profit.
                                maxLength: 4096
                                minLength: 1
                                type: string
                            required:
                            - item
                            - transaction
                            type: object
                            x-kubernetes-validations:
                            - message: set either utility (the line's total), or quantity
                                and a unit profit
                              rule: 'has(self.utility) ? !has(self.quantity) && !has(self.unitProfit)
                                : has(self.quantity)'
                          dateOrder:
                            description: DateOrder is the order of day, month and
                              year in dates. Unset, it follows from the values.
                            enum:
                            - DMY
                            - MDY
                            - YMD
                            type: string
                          decimalMark:
                            description: DecimalMark is the decimal mark in numbers.
                              Unset, it follows from each column's values.
                            enum:
                            - .
                            - ','
                            type: string
                          delimiter:
                            description: Delimiter separates the cells of a CSV file.
                              Unset, it follows from the header.
                            enum:
                            - ','
                            - ;
                            - "\t"
                            - '|'
                            type: string
                          encoding:
                            description: Encoding is the text encoding, such as windows-1252.
                              Unset, it is UTF-8.
                            maxLength: 40
                            type: string
                          format:
                            description: |-
                              Format is the format of the files. Baskets has an order in each row and an item in each cell.
                              Unset, the format follows from the files' names.
                            enum:
                            - SPMF
                            - CSV
                            - JSONL
                            - Parquet
                            - XLSX
                            - Baskets
                            type: string
                          header:
                            description: Header names the columns of files that have
                              no header. Unset, each file names its own.
                            items:
                              description: ColumnName is the name of a column. Case
                                and outer spaces do not matter.
                              maxLength: 256
                              minLength: 1
                              type: string
                            maxItems: 1000
                            type: array
                            x-kubernetes-list-type: atomic
                          items:
                            description: Items is a second table, with each item's
                              unit profit or name.
                            properties:
                              allFiles:
                                description: |-
                                  AllFiles reads a Delta Lake, Hudi or Iceberg table as plain files, which is right only for one
                                  that was never changed but by appending. Unset, such a table is refused.
                                type: boolean
                              columns:
                                description: Columns says what the table's columns
                                  mean.
                                properties:
                                  item:
                                    description: Item is the column that identifies
                                      the product.
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  label:
                                    description: Label is the column with the product's
                                      name. Unset, the table gives only unit profits.
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  unitProfit:
                                    description: UnitProfit is the column with the
                                      profit on one unit. Unset, the table gives only
                                      names.
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                required:
                                - item
                                type: object
                                x-kubernetes-validations:
                                - message: the items table needs unitProfit, label
                                    or both
                                  rule: has(self.unitProfit) || has(self.label)
                              dateOrder:
                                description: DateOrder is the order of day, month
                                  and year in dates. Unset, it follows from the values.
                                enum:
                                - DMY
                                - MDY
                                - YMD
                                type: string
                              decimalMark:
                                description: DecimalMark is the decimal mark in numbers.
                                  Unset, it follows from each column's values.
                                enum:
                                - .
                                - ','
                                type: string
                              delimiter:
                                description: Delimiter separates the cells of a CSV
                                  file. Unset, it follows from the header.
                                enum:
                                - ','
                                - ;
                                - "\t"
                                - '|'
                                type: string
                              encoding:
                                description: Encoding is the text encoding, such as
                                  windows-1252. Unset, it is UTF-8.
                                maxLength: 40
                                type: string
                              format:
                                description: |-
                                  Format is the format of the files. Baskets has an order in each row and an item in each cell.
                                  Unset, the format follows from the files' names.
                                enum:
                                - SPMF
                                - CSV
                                - JSONL
                                - Parquet
                                - XLSX
                                - Baskets
                                type: string
                              header:
                                description: Header names the columns of files that
                                  have no header. Unset, each file names its own.
                                items:
                                  description: ColumnName is the name of a column.
                                    Case and outer spaces do not matter.
                                  maxLength: 256
                                  minLength: 1
                                  type: string
                                maxItems: 1000
                                type: array
                                x-kubernetes-list-type: atomic
                              quote:
                                description: |-
                                  Quote is how a CSV file quotes its cells: Double doubles a quote inside quotes, Backslash
                                  escapes it, and None takes quotes as text. Unset, it is Double, but a stray quote is refused.
                                enum:
                                - Double
                                - Backslash
                                - None
                                type: string
                              sheet:
                                description: Sheet names the sheet of a workbook.
                                  Unset, it is the one that has the columns.
                                maxLength: 256
                                type: string
                              source:
                                description: Source is where the data is. Files may
                                  be compressed with gzip, zstd or zip.
                                properties:
                                  azure:
                                    description: Azure is a blob, a prefix or a glob
                                      in Azure Blob Storage.
                                    properties:
                                      account:
                                        description: Account is the name of the storage
                                          account.
                                        pattern: ^[a-z0-9]{3,24}$
                                        type: string
                                      endpoint:
                                        description: |-
                                          Endpoint is the account's address in another cloud or an emulator. Unset, it is in Azure's
                                          public cloud.
                                        maxLength: 2048
                                        type: string
                                        x-kubernetes-validations:
                                        - message: endpoint must start with http://
                                            or https:// and a host; credentials belong
                                            in a Secret
                                          rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                      secretName:
                                        description: |-
                                          SecretName names a Secret with AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or
                                          AZURE_STORAGE_CONNECTION_STRING, and optionally ca.crt. Unset, the pod's workload identity
                                          applies, if it has one.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      url:
                                        description: URL has the form az://container/path.
                                        maxLength: 2048
                                        type: string
                                        x-kubernetes-validations:
                                        - message: url must have the form az://container/path
                                          rule: self.matches('^az://[^/?#@]+(/.*)?$')
                                    required:
                                    - account
                                    - url
                                    type: object
                                  configMap:
                                    description: ConfigMap is one key of a ConfigMap.
                                      Editing the ConfigMap starts no run.
                                    properties:
                                      key:
                                        description: Key is the key, in data or binaryData.
                                          It serves as the file's name.
                                        maxLength: 253
                                        pattern: ^[-._a-zA-Z0-9]+$
                                        type: string
                                      name:
                                        description: Name is the ConfigMap's name.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                    required:
                                    - key
                                    - name
                                    type: object
                                  gcs:
                                    description: GCS is an object, a prefix or a glob
                                      in Google Cloud Storage.
                                    properties:
                                      endpoint:
                                        description: Endpoint is the address of a
                                          private endpoint or an emulator. Unset,
                                          it is Google's public one.
                                        maxLength: 2048
                                        type: string
                                        x-kubernetes-validations:
                                        - message: endpoint must start with http://
                                            or https:// and a host; credentials belong
                                            in a Secret
                                          rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                      secretName:
                                        description: |-
                                          SecretName names a Secret with a service account's key, under any name that ends in .json, and
                                          optionally ca.crt. Unset, the pod's workload identity applies, if it has one.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      url:
                                        description: URL has the form gs://bucket/path.
                                        maxLength: 2048
                                        type: string
                                        x-kubernetes-validations:
                                        - message: url must have the form gs://bucket/path
                                          rule: self.matches('^gs://[^/?#@]+(/.*)?$')
                                    required:
                                    - url
                                    type: object
                                  http:
                                    description: HTTP is a file on a web server.
                                    properties:
                                      secretName:
                                        description: |-
                                          SecretName names a Secret with bearerToken, or username and password, and optionally ca.crt.
                                          Unset, the request is anonymous.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      url:
                                        description: URL is the file's address.
                                        maxLength: 8192
                                        type: string
                                        x-kubernetes-validations:
                                        - message: url must start with http:// or
                                            https:// and a host; credentials belong
                                            in a Secret
                                          rule: self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                    required:
                                    - url
                                    type: object
                                  inline:
                                    description: Inline is the data itself, up to
                                      128 KiB.
                                    maxLength: 131072
                                    minLength: 1
                                    type: string
                                    x-kubernetes-validations:
                                    - message: 'inline holds at most 128 KiB: use
                                        a configMap or a volume for more'
                                      rule: size(bytes(self)) <= 131072
                                  postgres:
                                    description: Postgres is the rows of a PostgreSQL
                                      query.
                                    properties:
                                      query:
                                        description: Query runs in a read-only transaction.
                                          It may use the window's bounds as @from
                                          and @to.
                                        maxLength: 65536
                                        minLength: 1
                                        type: string
                                      secretName:
                                        description: SecretName names a Secret with
                                          uri, and optionally ca.crt.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                    required:
                                    - query
                                    - secretName
                                    type: object
                                  s3:
                                    description: S3 is an object, a prefix or a glob
                                      in S3 or a compatible store.
                                    properties:
                                      endpoint:
                                        description: Endpoint is the address of a
                                          compatible store. Unset, it is AWS.
                                        maxLength: 2048
                                        type: string
                                        x-kubernetes-validations:
                                        - message: endpoint must start with http://
                                            or https:// and a host; credentials belong
                                            in a Secret
                                          rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                      region:
                                        description: Region is the bucket's region.
                                          Unset, it is the AWS SDK's default, or else
                                          us-east-1.
                                        maxLength: 64
                                        type: string
                                      secretName:
                                        description: |-
                                          SecretName names a Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally
                                          AWS_SESSION_TOKEN and ca.crt. Unset, the pod's workload identity applies, if it has one.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      url:
                                        description: URL has the form s3://bucket/path.
                                        maxLength: 2048
                                        type: string
                                        x-kubernetes-validations:
                                        - message: url must have the form s3://bucket/path
                                          rule: self.matches('^s3://[^/?#@]+(/.*)?$')
                                    required:
                                    - url
                                    type: object
                                  volume:
                                    description: Volume is a file, a folder or a glob
                                      on a PersistentVolumeClaim.
                                    properties:
                                      claimName:
                                        description: ClaimName is the claim's name.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      path:
                                        description: Path starts at the volume's root.
                                          Unset, it is the root.
                                        maxLength: 1024
                                        type: string
                                        x-kubernetes-validations:
                                        - message: path must be relative to the volume's
                                            root, without '..'
                                          rule: '!self.startsWith(''/'') && !(''/''
                                            + self + ''/'').contains(''/../'')'
                                    required:
                                    - claimName
                                    type: object
                                type: object
                                x-kubernetes-validations:
                                - message: source needs exactly one of inline, configMap,
                                    volume, http, s3, gcs, azure and postgres
                                  rule: '[has(self.inline), has(self.configMap), has(self.volume),
                                    has(self.http), has(self.s3), has(self.gcs), has(self.azure),
                                    has(self.postgres)].exists_one(set, set)'
                            required:
                            - columns
                            - source
                            type: object
                            x-kubernetes-validations:
                            - fieldPath: .format
                              message: an items table is a table with columns, which
                                SPMF is not
                              rule: '!has(self.format) || self.format != ''SPMF'''
                          lookups:
                            description: Lookups join smaller tables to the lines.
                              Their columns then serve as the lines' own.
                            items:
                              description: Lookup is a table that is joined to the
                                order lines, as by a left join.
                              properties:
                                allFiles:
                                  description: |-
                                    AllFiles reads a Delta Lake, Hudi or Iceberg table as plain files, which is right only for one
                                    that was never changed but by appending. Unset, such a table is refused.
                                  type: boolean
                                dateOrder:
                                  description: DateOrder is the order of day, month
                                    and year in dates. Unset, it follows from the
                                    values.
                                  enum:
                                  - DMY
                                  - MDY
                                  - YMD
                                  type: string
                                decimalMark:
                                  description: DecimalMark is the decimal mark in
                                    numbers. Unset, it follows from each column's
                                    values.
                                  enum:
                                  - .
                                  - ','
                                  type: string
                                delimiter:
                                  description: Delimiter separates the cells of a
                                    CSV file. Unset, it follows from the header.
                                  enum:
                                  - ','
                                  - ;
                                  - "\t"
                                  - '|'
                                  type: string
                                encoding:
                                  description: Encoding is the text encoding, such
                                    as windows-1252. Unset, it is UTF-8.
                                  maxLength: 40
                                  type: string
                                format:
                                  description: |-
                                    Format is the format of the files. Baskets has an order in each row and an item in each cell.
                                    Unset, the format follows from the files' names.
                                  enum:
                                  - SPMF
                                  - CSV
                                  - JSONL
                                  - Parquet
                                  - XLSX
                                  - Baskets
                                  type: string
                                header:
                                  description: Header names the columns of files that
                                    have no header. Unset, each file names its own.
                                  items:
                                    description: ColumnName is the name of a column.
                                      Case and outer spaces do not matter.
                                    maxLength: 256
                                    minLength: 1
                                    type: string
                                  maxItems: 1000
                                  type: array
                                  x-kubernetes-list-type: atomic
                                match:
                                  description: Match lists the columns that must be
                                    equal. Two different rows with one key are an
                                    error.
                                  items:
                                    description: Match pairs a column of the order
                                      lines with one of a lookup.
                                    properties:
                                      column:
                                        description: Column is the order lines' column.
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                      equals:
                                        description: Equals is the lookup's column.
                                          Unset, it has the same name.
                                        maxLength: 256
                                        minLength: 1
                                        type: string
                                    required:
                                    - column
                                    type: object
                                  maxItems: 16
                                  minItems: 1
                                  type: array
                                  x-kubernetes-list-type: atomic
                                quote:
                                  description: |-
                                    Quote is how a CSV file quotes its cells: Double doubles a quote inside quotes, Backslash
                                    escapes it, and None takes quotes as text. Unset, it is Double, but a stray quote is refused.
                                  enum:
                                  - Double
                                  - Backslash
                                  - None
                                  type: string
                                sheet:
                                  description: Sheet names the sheet of a workbook.
                                    Unset, it is the one that has the columns.
                                  maxLength: 256
                                  type: string
                                source:
                                  description: Source is where the data is. Files
                                    may be compressed with gzip, zstd or zip.
                                  properties:
                                    azure:
                                      description: Azure is a blob, a prefix or a
                                        glob in Azure Blob Storage.
                                      properties:
                                        account:
                                          description: Account is the name of the
                                            storage account.
                                          pattern: ^[a-z0-9]{3,24}$
                                          type: string
                                        endpoint:
                                          description: |-
                                            Endpoint is the account's address in another cloud or an emulator. Unset, it is in Azure's
                                            public cloud.
                                          maxLength: 2048
                                          type: string
                                          x-kubernetes-validations:
                                          - message: endpoint must start with http://
                                              or https:// and a host; credentials
                                              belong in a Secret
                                            rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                        secretName:
                                          description: |-
                                            SecretName names a Secret with AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or
                                            AZURE_STORAGE_CONNECTION_STRING, and optionally ca.crt. Unset, the pod's workload identity
                                            applies, if it has one.
                                          maxLength: 253
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                          type: string
                                        url:
                                          description: URL has the form az://container/path.
                                          maxLength: 2048
                                          type: string
                                          x-kubernetes-validations:
                                          - message: url must have the form az://container/path
                                            rule: self.matches('^az://[^/?#@]+(/.*)?$')
                                      required:
                                      - account
                                      - url
                                      type: object
                                    configMap:
                                      description: ConfigMap is one key of a ConfigMap.
                                        Editing the ConfigMap starts no run.
                                      properties:
                                        key:
                                          description: Key is the key, in data or
                                            binaryData. It serves as the file's name.
                                          maxLength: 253
                                          pattern: ^[-._a-zA-Z0-9]+$
                                          type: string
                                        name:
                                          description: Name is the ConfigMap's name.
                                          maxLength: 253
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                          type: string
                                      required:
                                      - key
                                      - name
                                      type: object
                                    gcs:
                                      description: GCS is an object, a prefix or a
                                        glob in Google Cloud Storage.
                                      properties:
                                        endpoint:
                                          description: Endpoint is the address of
                                            a private endpoint or an emulator. Unset,
                                            it is Google's public one.
                                          maxLength: 2048
                                          type: string
                                          x-kubernetes-validations:
                                          - message: endpoint must start with http://
                                              or https:// and a host; credentials
                                              belong in a Secret
                                            rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                        secretName:
                                          description: |-
                                            SecretName names a Secret with a service account's key, under any name that ends in .json, and
                                            optionally ca.crt. Unset, the pod's workload identity applies, if it has one.
                                          maxLength: 253
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                          type: string
                                        url:
                                          description: URL has the form gs://bucket/path.
                                          maxLength: 2048
                                          type: string
                                          x-kubernetes-validations:
                                          - message: url must have the form gs://bucket/path
                                            rule: self.matches('^gs://[^/?#@]+(/.*)?$')
                                      required:
                                      - url
                                      type: object
                                    http:
                                      description: HTTP is a file on a web server.
                                      properties:
                                        secretName:
                                          description: |-
                                            SecretName names a Secret with bearerToken, or username and password, and optionally ca.crt.
                                            Unset, the request is anonymous.
                                          maxLength: 253
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                          type: string
                                        url:
                                          description: URL is the file's address.
                                          maxLength: 8192
                                          type: string
                                          x-kubernetes-validations:
                                          - message: url must start with http:// or
                                              https:// and a host; credentials belong
                                              in a Secret
                                            rule: self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                      required:
                                      - url
                                      type: object
                                    inline:
                                      description: Inline is the data itself, up to
                                        128 KiB.
                                      maxLength: 131072
                                      minLength: 1
                                      type: string
                                      x-kubernetes-validations:
                                      - message: 'inline holds at most 128 KiB: use
                                          a configMap or a volume for more'
                                        rule: size(bytes(self)) <= 131072
                                    postgres:
                                      description: Postgres is the rows of a PostgreSQL
                                        query.
                                      properties:
                                        query:
                                          description: Query runs in a read-only transaction.
                                            It may use the window's bounds as @from
                                            and @to.
                                          maxLength: 65536
                                          minLength: 1
                                          type: string
                                        secretName:
                                          description: SecretName names a Secret with
                                            uri, and optionally ca.crt.
                                          maxLength: 253
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                          type: string
                                      required:
                                      - query
                                      - secretName
                                      type: object
                                    s3:
                                      description: S3 is an object, a prefix or a
                                        glob in S3 or a compatible store.
                                      properties:
                                        endpoint:
                                          description: Endpoint is the address of
                                            a compatible store. Unset, it is AWS.
                                          maxLength: 2048
                                          type: string
                                          x-kubernetes-validations:
                                          - message: endpoint must start with http://
                                              or https:// and a host; credentials
                                              belong in a Secret
                                            rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                        region:
                                          description: Region is the bucket's region.
                                            Unset, it is the AWS SDK's default, or
                                            else us-east-1.
                                          maxLength: 64
                                          type: string
                                        secretName:
                                          description: |-
                                            SecretName names a Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally
                                            AWS_SESSION_TOKEN and ca.crt. Unset, the pod's workload identity applies, if it has one.
                                          maxLength: 253
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                          type: string
                                        url:
                                          description: URL has the form s3://bucket/path.
                                          maxLength: 2048
                                          type: string
                                          x-kubernetes-validations:
                                          - message: url must have the form s3://bucket/path
                                            rule: self.matches('^s3://[^/?#@]+(/.*)?$')
                                      required:
                                      - url
                                      type: object
                                    volume:
                                      description: Volume is a file, a folder or a
                                        glob on a PersistentVolumeClaim.
                                      properties:
                                        claimName:
                                          description: ClaimName is the claim's name.
                                          maxLength: 253
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                          type: string
                                        path:
                                          description: Path starts at the volume's
                                            root. Unset, it is the root.
                                          maxLength: 1024
                                          type: string
                                          x-kubernetes-validations:
                                          - message: path must be relative to the
                                              volume's root, without '..'
                                            rule: '!self.startsWith(''/'') && !(''/''
                                              + self + ''/'').contains(''/../'')'
                                      required:
                                      - claimName
                                      type: object
                                  type: object
                                  x-kubernetes-validations:
                                  - message: source needs exactly one of inline, configMap,
                                      volume, http, s3, gcs, azure and postgres
                                    rule: '[has(self.inline), has(self.configMap),
                                      has(self.volume), has(self.http), has(self.s3),
                                      has(self.gcs), has(self.azure), has(self.postgres)].exists_one(set,
                                      set)'
                              required:
                              - match
                              - source
                              type: object
                              x-kubernetes-validations:
                              - fieldPath: .format
                                message: a lookup is a table with columns, which SPMF
                                  is not
                                rule: '!has(self.format) || self.format != ''SPMF'''
                            maxItems: 8
                            type: array
                            x-kubernetes-list-type: atomic
                          minTransactions:
                            description: |-
                              MinTransactions is the fewest transactions that the data must have, in all groups together. With
                              fewer, the run fails and writes no output. Unset, even no data gives a result.
                            format: int32
                            maximum: 2147483647
                            minimum: 1
                            type: integer
                          orderColumns:
                            description: |-
                              OrderColumns lists columns that only an order's first line fills, as in Shopify's exports.
                              Their values then hold for all of its lines.
                            items:
                              description: ColumnName is the name of a column. Case
                                and outer spaces do not matter.
                              maxLength: 256
                              minLength: 1
                              type: string
                            maxItems: 64
                            type: array
                            x-kubernetes-list-type: atomic
                          quote:
                            description: |-
                              Quote is how a CSV file quotes its cells: Double doubles a quote inside quotes, Backslash
                              escapes it, and None takes quotes as text. Unset, it is Double, but a stray quote is refused.
                            enum:
                            - Double
                            - Backslash
                            - None
                            type: string
                          sharedOrders:
                            description: |-
                              SharedOrders says what an order id in several files means: Merge makes one order of all its
                              lines, Separate makes one for each file, and Once takes it from one file. Unset, files that look
                              like parts of one export are merged, and others are refused.
                            enum:
                            - Merge
                            - Separate
                            - Once
                            type: string
                          sheet:
                            description: Sheet names the sheet of a workbook. Unset,
                              it is the one that has the columns.
                            maxLength: 256
                            type: string
                          source:
                            description: Source is where the data is. Files may be
                              compressed with gzip, zstd or zip.
                            properties:
                              azure:
                                description: Azure is a blob, a prefix or a glob in
                                  Azure Blob Storage.
                                properties:
                                  account:
                                    description: Account is the name of the storage
                                      account.
                                    pattern: ^[a-z0-9]{3,24}$
                                    type: string
                                  endpoint:
                                    description: |-
                                      Endpoint is the account's address in another cloud or an emulator. Unset, it is in Azure's
                                      public cloud.
                                    maxLength: 2048
                                    type: string
                                    x-kubernetes-validations:
                                    - message: endpoint must start with http:// or
                                        https:// and a host; credentials belong in
                                        a Secret
                                      rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                  secretName:
                                    description: |-
                                      SecretName names a Secret with AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or
                                      AZURE_STORAGE_CONNECTION_STRING, and optionally ca.crt. Unset, the pod's workload identity
                                      applies, if it has one.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  url:
                                    description: URL has the form az://container/path.
                                    maxLength: 2048
                                    type: string
                                    x-kubernetes-validations:
                                    - message: url must have the form az://container/path
                                      rule: self.matches('^az://[^/?#@]+(/.*)?$')
                                required:
                                - account
                                - url
                                type: object
                              configMap:
                                description: ConfigMap is one key of a ConfigMap.
                                  Editing the ConfigMap starts no run.
                                properties:
                                  key:
                                    description: Key is the key, in data or binaryData.
                                      It serves as the file's name.
                                    maxLength: 253
                                    pattern: ^[-._a-zA-Z0-9]+$
                                    type: string
                                  name:
                                    description: Name is the ConfigMap's name.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                              gcs:
                                description: GCS is an object, a prefix or a glob
                                  in Google Cloud Storage.
                                properties:
                                  endpoint:
                                    description: Endpoint is the address of a private
                                      endpoint or an emulator. Unset, it is Google's
                                      public one.
                                    maxLength: 2048
                                    type: string
                                    x-kubernetes-validations:
                                    - message: endpoint must start with http:// or
                                        https:// and a host; credentials belong in
                                        a Secret
                                      rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                  secretName:
                                    description: |-
                                      SecretName names a Secret with a service account's key, under any name that ends in .json, and
                                      optionally ca.crt. Unset, the pod's workload identity applies, if it has one.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  url:
                                    description: URL has the form gs://bucket/path.
                                    maxLength: 2048
                                    type: string
                                    x-kubernetes-validations:
                                    - message: url must have the form gs://bucket/path
                                      rule: self.matches('^gs://[^/?#@]+(/.*)?$')
                                required:
                                - url
                                type: object
                              http:
                                description: HTTP is a file on a web server.
                                properties:
                                  secretName:
                                    description: |-
                                      SecretName names a Secret with bearerToken, or username and password, and optionally ca.crt.
                                      Unset, the request is anonymous.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  url:
                                    description: URL is the file's address.
                                    maxLength: 8192
                                    type: string
                                    x-kubernetes-validations:
                                    - message: url must start with http:// or https://
                                        and a host; credentials belong in a Secret
                                      rule: self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                required:
                                - url
                                type: object
                              inline:
                                description: Inline is the data itself, up to 128
                                  KiB.
                                maxLength: 131072
                                minLength: 1
                                type: string
                                x-kubernetes-validations:
                                - message: 'inline holds at most 128 KiB: use a configMap
                                    or a volume for more'
                                  rule: size(bytes(self)) <= 131072
                              postgres:
                                description: Postgres is the rows of a PostgreSQL
                                  query.
                                properties:
                                  query:
                                    description: Query runs in a read-only transaction.
                                      It may use the window's bounds as @from and
                                      @to.
                                    maxLength: 65536
                                    minLength: 1
                                    type: string
                                  secretName:
                                    description: SecretName names a Secret with uri,
                                      and optionally ca.crt.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                required:
                                - query
                                - secretName
                                type: object
                              s3:
                                description: S3 is an object, a prefix or a glob in
                                  S3 or a compatible store.
                                properties:
                                  endpoint:
                                    description: Endpoint is the address of a compatible
                                      store. Unset, it is AWS.
                                    maxLength: 2048
                                    type: string
                                    x-kubernetes-validations:
                                    - message: endpoint must start with http:// or
                                        https:// and a host; credentials belong in
                                        a Secret
                                      rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                                  region:
                                    description: Region is the bucket's region. Unset,
                                      it is the AWS SDK's default, or else us-east-1.
                                    maxLength: 64
                                    type: string
                                  secretName:
                                    description: |-
                                      SecretName names a Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally
                                      AWS_SESSION_TOKEN and ca.crt. Unset, the pod's workload identity applies, if it has one.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  url:
                                    description: URL has the form s3://bucket/path.
                                    maxLength: 2048
                                    type: string
                                    x-kubernetes-validations:
                                    - message: url must have the form s3://bucket/path
                                      rule: self.matches('^s3://[^/?#@]+(/.*)?$')
                                required:
                                - url
                                type: object
                              volume:
                                description: Volume is a file, a folder or a glob
                                  on a PersistentVolumeClaim.
                                properties:
                                  claimName:
                                    description: ClaimName is the claim's name.
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                    type: string
                                  path:
                                    description: Path starts at the volume's root.
                                      Unset, it is the root.
                                    maxLength: 1024
                                    type: string
                                    x-kubernetes-validations:
                                    - message: path must be relative to the volume's
                                        root, without '..'
                                      rule: '!self.startsWith(''/'') && !(''/'' +
                                        self + ''/'').contains(''/../'')'
                                required:
                                - claimName
                                type: object
                            type: object
                            x-kubernetes-validations:
                            - message: source needs exactly one of inline, configMap,
                                volume, http, s3, gcs, azure and postgres
                              rule: '[has(self.inline), has(self.configMap), has(self.volume),
                                has(self.http), has(self.s3), has(self.gcs), has(self.azure),
                                has(self.postgres)].exists_one(set, set)'
                          timeZone:
                            description: |-
                              TimeZone, such as Europe/Paris, applies to times that name none, and to their days and months.
                              The window's own wins. Unset, it is UTC.
                            maxLength: 64
                            type: string
                            x-kubernetes-validations:
                            - message: timeZone must be an IANA name, such as Europe/Paris
                              rule: self.matches('^[A-Za-z][-+/_A-Za-z0-9]*$') &&
                                self != 'Local' && timestamp('2000-01-01T00:00:00Z').getHours(self)
                                >= 0
                          where:
                            description: |-
                              Where keeps only the lines that meet an SQL condition, such as status <> 'voided'. Unset, all
                              lines count.
                            maxLength: 4096
                            minLength: 1
                            type: string
                          window:
                            description: Window keeps only the lines of a span of
                              time. Unset, all lines count.
                            properties:
                              alignTo:
                                description: |-
                                  AlignTo moves the end of last back to the start of its hour, day, week (Monday) or month in the
                                  job's time zone. With Day, a last of 1d is yesterday. Unset, the end is not moved.
                                enum:
                                - Hour
                                - Day
                                - Week
                                - Month
                                type: string
                              column:
                                description: |-
                                  Column is the column with each line's time. It may be unset only where a postgres query
                                  applies @from and @to itself.
                                maxLength: 4096
                                minLength: 1
                                type: string
                              from:
                                description: |-
                                  From is the inclusive start, such as 2026-03-01 or 2026-03-01T06:00:00Z. Unset, the window has
                                  no start.
                                maxLength: 40
                                type: string
                                x-kubernetes-validations:
                                - message: must be a date such as 2026-03-01, or a
                                    date and time such as 2026-03-01T06:00:00Z
                                  rule: self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}([T
                                    ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[-+][01][0-9]:[0-5][0-9])?)?$')
                                    && timestamp(self.substring(0, 10) + 'T00:00:00Z').getHours()
                                    == 0
                              last:
                                description: |-
                                  Last is the window's length, such as 12h, 30d, 2w or 1mo. It counts back from the start of the
                                  run or, in a schedule, from the slot.
                                maxLength: 32
                                type: string
                                x-kubernetes-validations:
                                - message: must be a positive length such as 90m,
                                    12h, 30d, 2w or 1mo
                                  rule: self.matches('^[1-9][0-9]{0,3}(d|w|mo)$')
                                    || self.matches('^[+]?([.0-9]+(h|m|s|ms|us|µs|μs|ns))+$')
                                    && duration(self) > duration('0s')
                              timeZone:
                                description: |-
                                  TimeZone, such as Europe/Paris, applies to the bounds and the lines that name none. Unset, it
                                  is UTC.
                                maxLength: 64
                                type: string
                                x-kubernetes-validations:
                                - message: timeZone must be an IANA name, such as
                                    Europe/Paris
                                  rule: self.matches('^[A-Za-z][-+/_A-Za-z0-9]*$')
                                    && self != 'Local' && timestamp('2000-01-01T00:00:00Z').getHours(self)
                                    >= 0
                              to:
                                description: To is the exclusive end. Unset, the window
                                  has no end.
                                maxLength: 40
                                type: string
                                x-kubernetes-validations:
                                - message: must be a date such as 2026-03-01, or a
                                    date and time such as 2026-03-01T06:00:00Z
                                  rule: self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}([T
                                    ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[-+][01][0-9]:[0-5][0-9])?)?$')
                                    && timestamp(self.substring(0, 10) + 'T00:00:00Z').getHours()
                                    == 0
                            type: object
                            x-kubernetes-validations:
                            - message: window needs either last, or one or both of
                                from and to, or only a column
                              rule: 'has(self.from) || has(self.to) ? !has(self.last)
                                : has(self.last) || has(self.column)'
                            - message: from must be before to, which is exclusive
                              rule: '!has(self.from) || !has(self.to) || size(self.from)
                                > 10 || size(self.to) > 10 || self.from < self.to'
                            - fieldPath: .alignTo
                              message: alignTo needs last
                              rule: '!has(self.alignTo) || has(self.last)'
                        required:
                        - source
                        type: object
                        x-kubernetes-validations:
                        - fieldPath: .columns
                          message: columns is required for every format but SPMF and
                            Baskets, and must not be set for SPMF
                          rule: '!has(self.format) || self.format == ''Baskets'' ||
                            (self.format == ''SPMF'') != has(self.columns)'
                        - message: columns.quantity needs exactly one of columns.unitProfit
                            and items.columns.unitProfit
                          rule: '!has(self.columns) || !has(self.columns.quantity)
                            || has(self.columns.unitProfit) != (has(self.items) &&
                            has(self.items.columns.unitProfit))'
                        - message: items.columns.unitProfit needs order lines with
                            columns.quantity
                          rule: '!has(self.items) || !has(self.items.columns.unitProfit)
                            || (has(self.columns) ? has(self.columns.quantity) : has(self.format)
                            && self.format == ''Baskets'')'
                        - fieldPath: .window
                          message: a window needs order lines, and SPMF has no dates
                          rule: '!has(self.window) || has(self.columns) || has(self.format)
                            && self.format == ''Baskets'''
                        - fieldPath: .window
                          message: window.column is required, unless a postgres query
                            applies @from and @to itself
                          rule: '!has(self.window) || has(self.window.column) || has(self.source.postgres)'
                        - fieldPath: .columns
                          message: 'where, lookups and orderColumns need order lines:
                            set columns'
                          rule: has(self.columns) || has(self.format) && self.format
                            == 'Baskets' || !has(self.where) && !has(self.lookups)
                            && !has(self.orderColumns)
                      groupBy:
                        description: |-
                          GroupBy gives one result for each group of lines, such as each store or month(sold_at). Unset,
                          all lines are one group.
                        items:
                          description: |-
                            Expression is the name of a column or, where no column has that name, an SQL expression such as
                            quantity * (price - cost).
                          maxLength: 4096
                          minLength: 1
                          type: string
                        maxItems: 8
                        type: array
                        x-kubernetes-list-type: atomic
                      k:
                        description: |-
                          K is the number of itemsets to find. All that tie with the k-th are kept. TKO and TKU require
                          it, and SFU refuses it.
                        format: int32
                        maximum: 1000000
                        minimum: 1
                        type: integer
                      output:
                        description: |-
                          Output writes the whole result to files or a table. Unset, the result is kept only in the cluster.
                          Required where k is above 20000.
                        properties:
                          azure:
                            description: Azure is a prefix in a container of Azure
                              Blob Storage.
                            properties:
                              account:
                                description: Account is the name of the storage account.
                                pattern: ^[a-z0-9]{3,24}$
                                type: string
                              endpoint:
                                description: |-
                                  Endpoint is the account's address in another cloud or an emulator. Unset, it is in Azure's
                                  public cloud.
                                maxLength: 2048
                                type: string
                                x-kubernetes-validations:
                                - message: endpoint must start with http:// or https://
                                    and a host; credentials belong in a Secret
                                  rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                              secretName:
                                description: |-
                                  SecretName names a Secret with AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or
                                  AZURE_STORAGE_CONNECTION_STRING, and optionally ca.crt. Unset, the pod's workload identity
                                  applies, if it has one.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              url:
                                description: URL has the form az://container/path.
                                maxLength: 2048
                                type: string
                                x-kubernetes-validations:
                                - message: url must have the form az://container/path
                                  rule: self.matches('^az://[^/?#@]+(/.*)?$')
                            required:
                            - account
                            - url
                            type: object
                          formats:
                            default:
                            - CSV
                            description: Formats lists the files to write, one for
                              each format.
                            items:
                              enum:
                              - CSV
                              - JSON
                              - HTML
                              - SPMF
                              - Parquet
                              type: string
                            maxItems: 5
                            minItems: 1
                            type: array
                            x-kubernetes-list-type: set
                          gcs:
                            description: GCS is a prefix in a bucket of Google Cloud
                              Storage.
                            properties:
                              endpoint:
                                description: Endpoint is the address of a private
                                  endpoint or an emulator. Unset, it is Google's public
                                  one.
                                maxLength: 2048
                                type: string
                                x-kubernetes-validations:
                                - message: endpoint must start with http:// or https://
                                    and a host; credentials belong in a Secret
                                  rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                              secretName:
                                description: |-
                                  SecretName names a Secret with a service account's key, under any name that ends in .json, and
                                  optionally ca.crt. Unset, the pod's workload identity applies, if it has one.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              url:
                                description: URL has the form gs://bucket/path.
                                maxLength: 2048
                                type: string
                                x-kubernetes-validations:
                                - message: url must have the form gs://bucket/path
                                  rule: self.matches('^gs://[^/?#@]+(/.*)?$')
                            required:
                            - url
                            type: object
                          latest:
                            description: |-
                              Latest, such as bundles, also keeps bundles.csv and so on for each format. They are replaced
                              whole, and never by an older slot or an empty data set. Unset, each run has only its own files.
                            pattern: ^[A-Za-z0-9][-._A-Za-z0-9]{0,99}$
                            type: string
                          postgres:
                            description: Postgres is a table that gets a row for each
                              itemset. With shards, it needs a place for files too.
                            properties:
                              secretName:
                                description: SecretName names a Secret with uri, and
                                  optionally ca.crt.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              table:
                                description: Table is the table's name, such as analytics.bundles.
                                  It is created if need be.
                                pattern: ^([A-Za-z_][A-Za-z0-9_]{0,62}[.])?[A-Za-z_][A-Za-z0-9_]{0,62}$
                                type: string
                            required:
                            - secretName
                            - table
                            type: object
                          s3:
                            description: S3 is a prefix in a bucket.
                            properties:
                              endpoint:
                                description: Endpoint is the address of a compatible
                                  store. Unset, it is AWS.
                                maxLength: 2048
                                type: string
                                x-kubernetes-validations:
                                - message: endpoint must start with http:// or https://
                                    and a host; credentials belong in a Secret
                                  rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                              region:
                                description: Region is the bucket's region. Unset,
                                  it is the AWS SDK's default, or else us-east-1.
                                maxLength: 64
                                type: string
                              secretName:
                                description: |-
                                  SecretName names a Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally
                                  AWS_SESSION_TOKEN and ca.crt. Unset, the pod's workload identity applies, if it has one.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              url:
                                description: URL has the form s3://bucket/path.
                                maxLength: 2048
                                type: string
                                x-kubernetes-validations:
                                - message: url must have the form s3://bucket/path
                                  rule: self.matches('^s3://[^/?#@]+(/.*)?$')
                            required:
                            - url
                            type: object
                          volume:
                            description: Volume is a folder on a PersistentVolumeClaim.
                            properties:
                              claimName:
                                description: ClaimName is the claim's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              path:
                                description: Path starts at the volume's root. Unset,
                                  it is the root.
                                maxLength: 1024
                                type: string
                                x-kubernetes-validations:
                                - message: path must be relative to the volume's root,
                                    without '..'
                                  rule: '!self.startsWith(''/'') && !(''/'' + self
                                    + ''/'').contains(''/../'')'
                            required:
                            - claimName
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: output needs exactly one of s3, gcs, azure and
                            volume, or postgres, or both
                          rule: '[has(self.s3), has(self.gcs), has(self.azure), has(self.volume)].filter(set,
                            set).size() in (has(self.postgres) ? [0, 1] : [1])'
                        - fieldPath: .latest
                          message: latest needs a place for files
                          rule: '!has(self.latest) || has(self.s3) || has(self.gcs)
                            || has(self.azure) || has(self.volume)'
                      perItem:
                        description: 'PerItem gives one list for each item: its best
                          itemsets, with their confidence.'
                        type: boolean
                      pod:
                        description: Pod adjusts the miner pods.
                        properties:
                          annotations:
                            additionalProperties:
                              type: string
                            description: Annotations are added to the pods.
                            type: object
                          labels:
                            additionalProperties:
                              type: string
                            description: Labels are added to the pods.
                            type: object
                          nodeSelector:
                            additionalProperties:
                              type: string
                            description: NodeSelector limits the pods to nodes with
                              these labels.
                            type: object
                          priorityClassName:
                            description: PriorityClassName names the pods' PriorityClass.
                              Unset, they have the cluster's default.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          resources:
                            description: |-
                              Resources sizes each pod. The miner takes its thread count and its memory target from the
                              limits. A resource that is not named here has the operator's default.
                            properties:
                              limits:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                  x-kubernetes-int-or-string: true
                                description: Limits is the most that each pod may
                                  use.
                                maxProperties: 8
                                type: object
                                x-kubernetes-validations:
                                - message: each limit must be a quantity, such as
                                    500m or 2Gi
                                  rule: self.all(name, type(self[name]) == int ||
                                    !self[name].matches('[eE].{3}') && isQuantity(self[name]))
                              requests:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                  x-kubernetes-int-or-string: true
                                description: Requests is what the scheduler sets aside
                                  for each pod.
                                maxProperties: 8
                                type: object
                                x-kubernetes-validations:
                                - message: each request must be a quantity, such as
                                    500m or 2Gi
                                  rule: self.all(name, type(self[name]) == int ||
                                    !self[name].matches('[eE].{3}') && isQuantity(self[name]))
                            type: object
                          securityContext:
                            description: SecurityContext says whom the pods run as,
                              to match the files on a volume.
                            properties:
                              fsGroup:
                                description: FSGroup is the group that is given the
                                  volumes' files. Unset, their owners stay as they
                                  are.
                                format: int64
                                maximum: 2147483647
                                minimum: 0
                                type: integer
                              runAsGroup:
                                description: RunAsGroup is the group ID. Unset, it
                                  is the image's.
                                format: int64
                                maximum: 2147483647
                                minimum: 0
                                type: integer
                              runAsUser:
                                description: RunAsUser is the user ID. Unset, it is
                                  the image's.
                                format: int64
                                maximum: 2147483647
                                minimum: 1
                                type: integer
                            type: object
                          serviceAccountName:
                            description: |-
                              ServiceAccountName names the pods' service account, as for workload identity. Unset, each run
                              gets its own, which may only report that run's result.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          tolerations:
                            description: Tolerations let the pods run on tainted nodes.
                            items:
                              description: |-
                                The pod this Toleration is attached to tolerates any taint that matches
                                the triple <key,value,effect> using the matching operator <operator>.
                              properties:
                                effect:
                                  description: |-
                                    Effect indicates the taint effect to match. Empty means match all taint effects.
                                    When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                                  type: string
                                key:
                                  description: |-
                                    Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                    If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                                  type: string
                                operator:
                                  description: |-
                                    Operator represents a key's relationship to the value.
                                    Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                    Exists is equivalent to wildcard for value, so that a pod can
                                    tolerate all taints of a particular category.
                                    Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                                  type: string
                                tolerationSeconds:
                                  description: |-
                                    TolerationSeconds represents the period of time the toleration (which must be
                                    of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                    it is not set, which means tolerate the taint forever (do not evict). Zero and
                                    negative values will be treated as 0 (evict immediately) by the system.
                                  format: int64
                                  type: integer
                                value:
                                  description: |-
                                    Value is the taint value the toleration matches to.
                                    If the operator is Exists, the value should be empty, otherwise just a regular string.
                                  type: string
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      rerun:
                        description: Rerun starts a new run whenever it gets a new
                          value. Removing it does nothing.
                        maxLength: 253
                        type: string
                      shards:
                        default: 1
                        description: |-
                          Shards is the number of pods that share the search. Each reads the whole data set and, with
                          groupBy, keeps only its own groups.
                        format: int32
                        maximum: 64
                        minimum: 1
                        type: integer
                      suspend:
                        description: Suspend stops a run that has not ended, and removes
                          its pods. On resuming, the search starts over.
                        type: boolean
                      timeout:
                        description: |-
                          Timeout limits the time that each pod works, such as 30m or 2h. Time spent waiting for a node
                          does not count. Unset, there is no limit.
                        maxLength: 32
                        type: string
                        x-kubernetes-validations:
                        - message: timeout must be a positive duration in h, m and
                            s, such as 90m
                          rule: self.matches('^[+]?([0-9]*[.]?[0-9]*([hm]|[nuµm]?s))+$')
                            && duration(self) > duration('0s')
                      track:
                        description: |-
                          Track lists itemsets whose figures go in status.tracked, whatever their rank. No constraint but
                          exclude applies to them.
                        items:
                          description: Bundle lists the ids of one itemset's items.
                          items:
                            maxLength: 1024
                            minLength: 1
                            type: string
                          maxItems: 256
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        maxItems: 1000
                        type: array
                        x-kubernetes-list-type: atomic
                      ttlSecondsAfterFinished:
                        description: |-
                          TTLSecondsAfterFinished removes the pods this long after a run ends. The MiningJob and its
                          result stay. Unset, the pods stay until the next run.
                        format: int32
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                    required:
                    - dataset
                    type: object
                    x-kubernetes-validations:
                    - fieldPath: .k
                      message: k is required for TKO and TKU
                      rule: self.algorithm == 'SFU' || has(self.k)
                    - fieldPath: .k
                      message: k must not be set for SFU, which returns the whole
                        skyline
                      rule: self.algorithm != 'SFU' || !has(self.k)
                    - fieldPath: .output
                      message: output is required where k is above 20000, because
                        the result would not fit in the cluster
                      rule: '!has(self.k) || self.k <= 20000 || has(self.output)'
                    - fieldPath: .output
                      message: with shards, output needs a place for files, where
                        the shards leave their parts
                      rule: self.shards == 1 || !has(self.output) || has(self.output.s3)
                        || has(self.output.gcs) || has(self.output.azure) || has(self.output.volume)
                    - fieldPath: .shards
                      message: a postgres source can't be sharded, because each shard's
                        query might see other rows
                      rule: self.shards == 1 || !(has(self.dataset.source.postgres)
                        || has(self.dataset.items) && has(self.dataset.items.source.postgres)
                        || has(self.dataset.lookups) && self.dataset.lookups.exists(l,
                        has(l.source.postgres)))
                    - fieldPath: .groupBy
                      message: 'groupBy needs order lines: set dataset.columns'
                      rule: '!has(self.groupBy) || has(self.dataset.columns) || has(self.dataset.format)
                        && self.dataset.format == ''Baskets'''
                    - fieldPath: .constraints.disjoint
                      message: disjoint has no meaning for SFU, which returns the
                        whole skyline
                      rule: self.algorithm != 'SFU' || !has(self.constraints) || !has(self.constraints.disjoint)
                        || !self.constraints.disjoint
                required:
                - spec
                type: object
              rerun:
                description: |-
                  Rerun starts a job now whenever it gets a new value, subject to concurrencyPolicy. Removing it
                  does nothing.
                maxLength: 253
                type: string
              schedule:
                description: Schedule is a cron expression of five fields, or one
                  of @hourly, @daily, @weekly, @monthly and @yearly.
                maxLength: 512
                type: string
                x-kubernetes-validations:
                - message: schedule must be five cron fields, such as '0 6 * * MON',
                    or a name such as @daily; a time zone goes in timeZone
                  rule: self.matches('^ *(@(hourly|daily|midnight|weekly|monthly|yearly|annually)|([-*?,/0-9A-Za-z]+
                    +){4}[-*?,/0-9A-Za-z]+) *$')
              startingDeadlineSeconds:
                description: |-
                  StartingDeadlineSeconds is how late a slot may start. Unset, the latest missed slot starts
                  however late it is.
                format: int64
                minimum: 0
                type: integer
              successfulJobsHistoryLimit:
                default: 3
                description: SuccessfulJobsHistoryLimit is the number of successful
                  jobs to keep, with their results.
                format: int32
                maximum: 2147483647
                minimum: 0
                type: integer
              suspend:
                description: Suspend keeps slots from starting. It does not affect
                  active jobs or rerun.
                type: boolean
              timeZone:
                default: UTC
                description: TimeZone, such as Europe/Paris, is the zone that the
                  schedule's times are in.
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: timeZone must be an IANA name, such as Europe/Paris
                  rule: self.matches('^[A-Za-z][-+/_A-Za-z0-9]*$') && self != 'Local'
                    && timestamp('2000-01-01T00:00:00Z').getHours(self) >= 0
            required:
            - jobTemplate
            - schedule
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status describes the schedule's jobs.
            properties:
              active:
                description: Active names the jobs that have not ended.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              backfill:
                description: Backfill tells how far spec.backfill has come.
                properties:
                  active:
                    description: Active lists the slots that have been started and
                      have not ended.
                    items:
                      format: date-time
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  failed:
                    description: Failed counts the slots that have failed.
                    format: int32
                    type: integer
                  failures:
                    description: Failures names the first 20 of those, each with its
                      cause, as their jobs may be pruned.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  next:
                    description: Next is the first slot that has not been started.
                    format: date-time
                    type: string
                  request:
                    description: Request is a hash of the from, to and id that this
                      status describes.
                    type: string
                  succeeded:
                    description: Succeeded counts the slots that have succeeded.
                    format: int32
                    type: integer
                  to:
                    description: To is the exclusive end of the slots to run.
                    format: date-time
                    type: string
                required:
                - request
                type: object
              bundlesChangedTime:
                description: BundlesChangedTime is when a result last had an itemset
                  more or less than the one before it.
                format: date-time
                type: string
              bundlesDigest:
                description: BundlesDigest is that of the latest result that had any
                  data.
                type: string
              conditions:
                description: |-
                  Conditions holds Ready, Stalled or Reconciling while one of them is true, Delayed while a slot
                  is held up, and LastRunSucceeded once a job has ended.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              lastFinishedRun:
                description: LastFinishedRun names the job of the latest slot that
                  has ended, which LastRunSucceeded describes.
                type: string
              lastFinishedSlot:
                description: LastFinishedSlot is that job's slot.
                format: date-time
                type: string
              lastRun:
                description: LastRun names the job that was last created for a new
                  slot or a rerun.
                type: string
              lastScheduleTime:
                description: LastScheduleTime is the latest slot that a job was created
                  for.
                format: date-time
                type: string
              lastSuccessfulRun:
                description: LastSuccessfulRun names the job of the latest slot that
                  has a result.
                type: string
              lastSuccessfulSlot:
                description: LastSuccessfulSlot is that job's slot.
                format: date-time
                type: string
              lastSuccessfulTime:
                description: LastSuccessfulTime is when that job succeeded.
                format: date-time
                type: string
              nextScheduleTime:
                description: NextScheduleTime is the next slot. It is unset while
                  the schedule is suspended.
                format: date-time
                type: string
              observedGeneration:
                description: |-
                  ObservedGeneration is the generation that this status describes, or -1 before the operator has
                  seen the schedule.
                format: int64
                type: integer
              previousSuccessfulRun:
                description: PreviousSuccessfulRun names the job of the latest slot
                  before that one that has a result.
                type: string
              rerun:
                description: Rerun is the last value of spec.rerun that a job was
                  created for.
                type: string
              reruns:
                description: Reruns counts the jobs that spec.rerun has started. It
                  is part of their names.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
