---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: miningjobs.mining.paydirt.dev
spec:
  group: mining.paydirt.dev
  names:
    categories:
    - paydirt
    kind: MiningJob
    listKind: MiningJobList
    plural: miningjobs
    shortNames:
    - mj
    singular: miningjob
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.algorithm
      name: Algorithm
      type: string
    - jsonPath: .spec.k
      name: K
      type: integer
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.conditions[0].reason
      name: Reason
      type: string
    - jsonPath: .status.itemsetCount
      name: Itemsets
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[0].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A MiningJob finds the most valuable itemsets in one data set,
          and holds them in its status.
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
            description: Spec says what to mine. A change to anything that decides
              the result, or to output, starts a new run.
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
                    description: Exclude lists items to drop from the data, such as
                      postage.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 10000
                    type: array
                    x-kubernetes-list-type: atomic
                  include:
                    description: Include lists items that every itemset must hold.
                    items:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                  maxItems:
                    description: MaxItems is the most items in an itemset. Unset,
                      there is no limit.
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
                    description: MinItems is the fewest items in an itemset. Unset,
                      single items count.
                    format: int32
                    maximum: 2147483647
                    minimum: 1
                    type: integer
                  minSupport:
                    description: MinSupport is the fewest transactions that must hold
                      an itemset. Unset, one is enough.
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
                description: Dataset says where the transactions are, and how to read
                  them.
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
                        description: Item is the column that identifies the product.
                        maxLength: 4096
                        minLength: 1
                        type: string
                      label:
                        description: Label is the column with the product's name.
                          Unset, names come from the items table, if any.
                        maxLength: 4096
                        minLength: 1
                        type: string
                      quantity:
                        description: Quantity is the column with the number of units.
                          It is multiplied by the unit profit.
                        maxLength: 4096
                        minLength: 1
                        type: string
                      transaction:
                        description: Transaction lists the columns that together identify
                          an order.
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
                        description: UnitProfit is the column with the profit on one
                          unit. Unset, it comes from the items table.
                        maxLength: 4096
                        minLength: 1
                        type: string
                      utility:
                        description: Utility is the column with the line's total,
                          in place of quantity and unit profit.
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
                    description: DateOrder is the order of day, month and year in
                      dates. Unset, it follows from the values.
                    enum:
                    - DMY
                    - MDY
                    - YMD
                    type: string
                  decimalMark:
                    description: DecimalMark is the decimal mark in numbers. Unset,
                      it follows from each column's values.
                    enum:
                    - .
                    - ','
                    type: string
                  delimiter:
                    description: Delimiter separates the cells of a CSV file. Unset,
                      it follows from the header.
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
                    description: Header names the columns of files that have no header.
                      Unset, each file names its own.
                    items:
                      description: ColumnName is the name of a column. Case and outer
                        spaces do not matter.
                      maxLength: 256
                      minLength: 1
                      type: string
                    maxItems: 1000
                    type: array
                    x-kubernetes-list-type: atomic
                  items:
                    description: Items is a second table, with each item's unit profit
                      or name.
                    properties:
                      allFiles:
                        description: |-
                          AllFiles reads a Delta Lake, Hudi or Iceberg table as plain files, which is right only for one
                          that was never changed but by appending. Unset, such a table is refused.
                        type: boolean
                      columns:
                        description: Columns says what the table's columns mean.
                        properties:
                          item:
                            description: Item is the column that identifies the product.
                            maxLength: 256
                            minLength: 1
                            type: string
                          label:
                            description: Label is the column with the product's name.
                              Unset, the table gives only unit profits.
                            maxLength: 256
                            minLength: 1
                            type: string
                          unitProfit:
                            description: UnitProfit is the column with the profit
                              on one unit. Unset, the table gives only names.
                            maxLength: 256
                            minLength: 1
                            type: string
                        required:
                        - item
                        type: object
                        x-kubernetes-validations:
                        - message: the items table needs unitProfit, label or both
                          rule: has(self.unitProfit) || has(self.label)
                      dateOrder:
                        description: DateOrder is the order of day, month and year
                          in dates. Unset, it follows from the values.
                        enum:
                        - DMY
                        - MDY
                        - YMD
                        type: string
                      decimalMark:
                        description: DecimalMark is the decimal mark in numbers. Unset,
                          it follows from each column's values.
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
                        description: Header names the columns of files that have no
                          header. Unset, each file names its own.
                        items:
                          description: ColumnName is the name of a column. Case and
                            outer spaces do not matter.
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
                        description: Sheet names the sheet of a workbook. Unset, it
                          is the one that has the columns.
                        maxLength: 256
                        type: string
                      source:
                        description: Source is where the data is. Files may be compressed
                          with gzip, zstd or zip.
                        properties:
                          azure:
                            description: Azure is a blob, a prefix or a glob in Azure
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
                          configMap:
                            description: ConfigMap is one key of a ConfigMap. Editing
                              the ConfigMap starts no run.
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
                            description: GCS is an object, a prefix or a glob in Google
                              Cloud Storage.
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
                            description: Inline is the data itself, up to 128 KiB.
                            maxLength: 131072
                            minLength: 1
                            type: string
                            x-kubernetes-validations:
                            - message: 'inline holds at most 128 KiB: use a configMap
                                or a volume for more'
                              rule: size(bytes(self)) <= 131072
                          postgres:
                            description: Postgres is the rows of a PostgreSQL query.
                            properties:
                              query:
                                description: Query runs in a read-only transaction.
                                  It may use the window's bounds as @from and @to.
                                maxLength: 65536
                                minLength: 1
                                type: string
                              secretName:
                                description: SecretName names a Secret with uri, and
                                  optionally ca.crt.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                            required:
                            - query
                            - secretName
                            type: object
                          s3:
                            description: S3 is an object, a prefix or a glob in S3
                              or a compatible store.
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
                            description: Volume is a file, a folder or a glob on a
                              PersistentVolumeClaim.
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
                      message: an items table is a table with columns, which SPMF
                        is not
                      rule: '!has(self.format) || self.format != ''SPMF'''
                  lookups:
                    description: Lookups join smaller tables to the lines. Their columns
                      then serve as the lines' own.
                    items:
                      description: Lookup is a table that is joined to the order lines,
                        as by a left join.
                      properties:
                        allFiles:
                          description: |-
                            AllFiles reads a Delta Lake, Hudi or Iceberg table as plain files, which is right only for one
                            that was never changed but by appending. Unset, such a table is refused.
                          type: boolean
                        dateOrder:
                          description: DateOrder is the order of day, month and year
                            in dates. Unset, it follows from the values.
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
                        match:
                          description: Match lists the columns that must be equal.
                            Two different rows with one key are an error.
                          items:
                            description: Match pairs a column of the order lines with
                              one of a lookup.
                            properties:
                              column:
                                description: Column is the order lines' column.
                                maxLength: 4096
                                minLength: 1
                                type: string
                              equals:
                                description: Equals is the lookup's column. Unset,
                                  it has the same name.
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
                          description: Sheet names the sheet of a workbook. Unset,
                            it is the one that has the columns.
                          maxLength: 256
                          type: string
                        source:
                          description: Source is where the data is. Files may be compressed
                            with gzip, zstd or zip.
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
                            configMap:
                              description: ConfigMap is one key of a ConfigMap. Editing
                                the ConfigMap starts no run.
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
                              description: GCS is an object, a prefix or a glob in
                                Google Cloud Storage.
                              properties:
                                endpoint:
                                  description: Endpoint is the address of a private
                                    endpoint or an emulator. Unset, it is Google's
                                    public one.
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
                              description: Inline is the data itself, up to 128 KiB.
                              maxLength: 131072
                              minLength: 1
                              type: string
                              x-kubernetes-validations:
                              - message: 'inline holds at most 128 KiB: use a configMap
                                  or a volume for more'
                                rule: size(bytes(self)) <= 131072
                            postgres:
                              description: Postgres is the rows of a PostgreSQL query.
                              properties:
                                query:
                                  description: Query runs in a read-only transaction.
                                    It may use the window's bounds as @from and @to.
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
                              description: Volume is a file, a folder or a glob on
                                a PersistentVolumeClaim.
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
                                  - message: path must be relative to the volume's
                                      root, without '..'
                                    rule: '!self.startsWith(''/'') && !(''/'' + self
                                      + ''/'').contains(''/../'')'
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
                      - match
                      - source
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .format
                        message: a lookup is a table with columns, which SPMF is not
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
                      description: ColumnName is the name of a column. Case and outer
                        spaces do not matter.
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
                    description: Sheet names the sheet of a workbook. Unset, it is
                      the one that has the columns.
                    maxLength: 256
                    type: string
                  source:
                    description: Source is where the data is. Files may be compressed
                      with gzip, zstd or zip.
                    properties:
                      azure:
                        description: Azure is a blob, a prefix or a glob in Azure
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
                      configMap:
                        description: ConfigMap is one key of a ConfigMap. Editing
                          the ConfigMap starts no run.
                        properties:
                          key:
                            description: Key is the key, in data or binaryData. It
                              serves as the file's name.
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
                        description: GCS is an object, a prefix or a glob in Google
                          Cloud Storage.
                        properties:
                          endpoint:
                            description: Endpoint is the address of a private endpoint
                              or an emulator. Unset, it is Google's public one.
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
                            - message: url must start with http:// or https:// and
                                a host; credentials belong in a Secret
                              rule: self.matches('^https?://[^/?#@]+([/?#].*)?$')
                        required:
                        - url
                        type: object
                      inline:
                        description: Inline is the data itself, up to 128 KiB.
                        maxLength: 131072
                        minLength: 1
                        type: string
                        x-kubernetes-validations:
                        - message: 'inline holds at most 128 KiB: use a configMap
                            or a volume for more'
                          rule: size(bytes(self)) <= 131072
                      postgres:
                        description: Postgres is the rows of a PostgreSQL query.
                        properties:
                          query:
                            description: Query runs in a read-only transaction. It
                              may use the window's bounds as @from and @to.
                            maxLength: 65536
                            minLength: 1
                            type: string
                          secretName:
                            description: SecretName names a Secret with uri, and optionally
                              ca.crt.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                        required:
                        - query
                        - secretName
                        type: object
                      s3:
                        description: S3 is an object, a prefix or a glob in S3 or
                          a compatible store.
                        properties:
                          endpoint:
                            description: Endpoint is the address of a compatible store.
                              Unset, it is AWS.
                            maxLength: 2048
                            type: string
                            x-kubernetes-validations:
                            - message: endpoint must start with http:// or https://
                                and a host; credentials belong in a Secret
                              rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                          region:
                            description: Region is the bucket's region. Unset, it
                              is the AWS SDK's default, or else us-east-1.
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
                        description: Volume is a file, a folder or a glob on a PersistentVolumeClaim.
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
                              rule: '!self.startsWith(''/'') && !(''/'' + self + ''/'').contains(''/../'')'
                        required:
                        - claimName
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: source needs exactly one of inline, configMap, volume,
                        http, s3, gcs, azure and postgres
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
                      rule: self.matches('^[A-Za-z][-+/_A-Za-z0-9]*$') && self !=
                        'Local' && timestamp('2000-01-01T00:00:00Z').getHours(self)
                        >= 0
                  where:
                    description: |-
                      Where keeps only the lines that meet an SQL condition, such as status <> 'voided'. Unset, all
                      lines count.
                    maxLength: 4096
                    minLength: 1
                    type: string
                  window:
                    description: Window keeps only the lines of a span of time. Unset,
                      all lines count.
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
                        - message: must be a date such as 2026-03-01, or a date and
                            time such as 2026-03-01T06:00:00Z
                          rule: self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[-+][01][0-9]:[0-5][0-9])?)?$')
                            && timestamp(self.substring(0, 10) + 'T00:00:00Z').getHours()
                            == 0
                      last:
                        description: |-
                          Last is the window's length, such as 12h, 30d, 2w or 1mo. It counts back from the start of the
                          run or, in a schedule, from the slot.
                        maxLength: 32
                        type: string
                        x-kubernetes-validations:
                        - message: must be a positive length such as 90m, 12h, 30d,
                            2w or 1mo
                          rule: self.matches('^[1-9][0-9]{0,3}(d|w|mo)$') || self.matches('^[+]?([.0-9]+(h|m|s|ms|us|µs|μs|ns))+$')
                            && duration(self) > duration('0s')
                      timeZone:
                        description: |-
                          TimeZone, such as Europe/Paris, applies to the bounds and the lines that name none. Unset, it
                          is UTC.
                        maxLength: 64
                        type: string
                        x-kubernetes-validations:
                        - message: timeZone must be an IANA name, such as Europe/Paris
                          rule: self.matches('^[A-Za-z][-+/_A-Za-z0-9]*$') && self
                            != 'Local' && timestamp('2000-01-01T00:00:00Z').getHours(self)
                            >= 0
                      to:
                        description: To is the exclusive end. Unset, the window has
                          no end.
                        maxLength: 40
                        type: string
                        x-kubernetes-validations:
                        - message: must be a date such as 2026-03-01, or a date and
                            time such as 2026-03-01T06:00:00Z
                          rule: self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[-+][01][0-9]:[0-5][0-9])?)?$')
                            && timestamp(self.substring(0, 10) + 'T00:00:00Z').getHours()
                            == 0
                    type: object
                    x-kubernetes-validations:
                    - message: window needs either last, or one or both of from and
                        to, or only a column
                      rule: 'has(self.from) || has(self.to) ? !has(self.last) : has(self.last)
                        || has(self.column)'
                    - message: from must be before to, which is exclusive
                      rule: '!has(self.from) || !has(self.to) || size(self.from) >
                        10 || size(self.to) > 10 || self.from < self.to'
                    - fieldPath: .alignTo
                      message: alignTo needs last
                      rule: '!has(self.alignTo) || has(self.last)'
                required:
                - source
                type: object
                x-kubernetes-validations:
                - fieldPath: .columns
                  message: columns is required for every format but SPMF and Baskets,
                    and must not be set for SPMF
                  rule: '!has(self.format) || self.format == ''Baskets'' || (self.format
                    == ''SPMF'') != has(self.columns)'
                - message: columns.quantity needs exactly one of columns.unitProfit
                    and items.columns.unitProfit
                  rule: '!has(self.columns) || !has(self.columns.quantity) || has(self.columns.unitProfit)
                    != (has(self.items) && has(self.items.columns.unitProfit))'
                - message: items.columns.unitProfit needs order lines with columns.quantity
                  rule: '!has(self.items) || !has(self.items.columns.unitProfit) ||
                    (has(self.columns) ? has(self.columns.quantity) : has(self.format)
                    && self.format == ''Baskets'')'
                - fieldPath: .window
                  message: a window needs order lines, and SPMF has no dates
                  rule: '!has(self.window) || has(self.columns) || has(self.format)
                    && self.format == ''Baskets'''
                - fieldPath: .window
                  message: window.column is required, unless a postgres query applies
                    @from and @to itself
                  rule: '!has(self.window) || has(self.window.column) || has(self.source.postgres)'
                - fieldPath: .columns
                  message: 'where, lookups and orderColumns need order lines: set
                    columns'
                  rule: has(self.columns) || has(self.format) && self.format == 'Baskets'
                    || !has(self.where) && !has(self.lookups) && !has(self.orderColumns)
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
                    description: Azure is a prefix in a container of Azure Blob Storage.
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
                        - message: endpoint must start with http:// or https:// and
                            a host; credentials belong in a Secret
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
                    description: Formats lists the files to write, one for each format.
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
                    description: GCS is a prefix in a bucket of Google Cloud Storage.
                    properties:
                      endpoint:
                        description: Endpoint is the address of a private endpoint
                          or an emulator. Unset, it is Google's public one.
                        maxLength: 2048
                        type: string
                        x-kubernetes-validations:
                        - message: endpoint must start with http:// or https:// and
                            a host; credentials belong in a Secret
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
                    description: Postgres is a table that gets a row for each itemset.
                      With shards, it needs a place for files too.
                    properties:
                      secretName:
                        description: SecretName names a Secret with uri, and optionally
                          ca.crt.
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
                        description: Endpoint is the address of a compatible store.
                          Unset, it is AWS.
                        maxLength: 2048
                        type: string
                        x-kubernetes-validations:
                        - message: endpoint must start with http:// or https:// and
                            a host; credentials belong in a Secret
                          rule: size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')
                      region:
                        description: Region is the bucket's region. Unset, it is the
                          AWS SDK's default, or else us-east-1.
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
                        description: Path starts at the volume's root. Unset, it is
                          the root.
                        maxLength: 1024
                        type: string
                        x-kubernetes-validations:
                        - message: path must be relative to the volume's root, without
                            '..'
                          rule: '!self.startsWith(''/'') && !(''/'' + self + ''/'').contains(''/../'')'
                    required:
                    - claimName
                    type: object
                type: object
                x-kubernetes-validations:
                - message: output needs exactly one of s3, gcs, azure and volume,
                    or postgres, or both
                  rule: '[has(self.s3), has(self.gcs), has(self.azure), has(self.volume)].filter(set,
                    set).size() in (has(self.postgres) ? [0, 1] : [1])'
                - fieldPath: .latest
                  message: latest needs a place for files
                  rule: '!has(self.latest) || has(self.s3) || has(self.gcs) || has(self.azure)
                    || has(self.volume)'
              perItem:
                description: 'PerItem gives one list for each item: its best itemsets,
                  with their confidence.'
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
                    description: NodeSelector limits the pods to nodes with these
                      labels.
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
                        description: Limits is the most that each pod may use.
                        maxProperties: 8
                        type: object
                        x-kubernetes-validations:
                        - message: each limit must be a quantity, such as 500m or
                            2Gi
                          rule: self.all(name, type(self[name]) == int || !self[name].matches('[eE].{3}')
                            && isQuantity(self[name]))
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: Requests is what the scheduler sets aside for
                          each pod.
                        maxProperties: 8
                        type: object
                        x-kubernetes-validations:
                        - message: each request must be a quantity, such as 500m or
                            2Gi
                          rule: self.all(name, type(self[name]) == int || !self[name].matches('[eE].{3}')
                            && isQuantity(self[name]))
                    type: object
                  securityContext:
                    description: SecurityContext says whom the pods run as, to match
                      the files on a volume.
                    properties:
                      fsGroup:
                        description: FSGroup is the group that is given the volumes'
                          files. Unset, their owners stay as they are.
                        format: int64
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                      runAsGroup:
                        description: RunAsGroup is the group ID. Unset, it is the
                          image's.
                        format: int64
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                      runAsUser:
                        description: RunAsUser is the user ID. Unset, it is the image's.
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
                description: Rerun starts a new run whenever it gets a new value.
                  Removing it does nothing.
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
                description: Suspend stops a run that has not ended, and removes its
                  pods. On resuming, the search starts over.
                type: boolean
              timeout:
                description: |-
                  Timeout limits the time that each pod works, such as 30m or 2h. Time spent waiting for a node
                  does not count. Unset, there is no limit.
                maxLength: 32
                type: string
                x-kubernetes-validations:
                - message: timeout must be a positive duration in h, m and s, such
                    as 90m
                  rule: self.matches('^[+]?([0-9]*[.]?[0-9]*([hm]|[nuµm]?s))+$') &&
                    duration(self) > duration('0s')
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
              message: k must not be set for SFU, which returns the whole skyline
              rule: self.algorithm != 'SFU' || !has(self.k)
            - fieldPath: .output
              message: output is required where k is above 20000, because the result
                would not fit in the cluster
              rule: '!has(self.k) || self.k <= 20000 || has(self.output)'
            - fieldPath: .output
              message: with shards, output needs a place for files, where the shards
                leave their parts
              rule: self.shards == 1 || !has(self.output) || has(self.output.s3) ||
                has(self.output.gcs) || has(self.output.azure) || has(self.output.volume)
            - fieldPath: .shards
              message: a postgres source can't be sharded, because each shard's query
                might see other rows
              rule: self.shards == 1 || !(has(self.dataset.source.postgres) || has(self.dataset.items)
                && has(self.dataset.items.source.postgres) || has(self.dataset.lookups)
                && self.dataset.lookups.exists(l, has(l.source.postgres)))
            - fieldPath: .groupBy
              message: 'groupBy needs order lines: set dataset.columns'
              rule: '!has(self.groupBy) || has(self.dataset.columns) || has(self.dataset.format)
                && self.dataset.format == ''Baskets'''
            - fieldPath: .constraints.disjoint
              message: disjoint has no meaning for SFU, which returns the whole skyline
              rule: self.algorithm != 'SFU' || !has(self.constraints) || !has(self.constraints.disjoint)
                || !self.constraints.disjoint
          status:
            default:
              observedGeneration: -1
            description: Status describes the latest run.
            properties:
              advice:
                description: Advice says why the result is empty, or which constraint
                  would make it more useful.
                type: string
              completionTime:
                description: CompletionTime is when the run succeeded or failed. It
                  is unset until then.
                format: date-time
                type: string
              conditions:
                description: |-
                  Conditions holds Ready, and Reconciling or Stalled while one of them is true. A suspended job
                  has Suspended alone.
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
              dataset:
                description: Dataset describes the data as it was read.
                properties:
                  files:
                    description: Files counts the files that were read.
                    format: int64
                    type: integer
                  firstDate:
                    description: FirstDate is the day of the first line, such as 2026-01-31,
                      where a time column is known.
                    type: string
                  items:
                    description: Items counts the distinct items in use.
                    format: int64
                    type: integer
                  largestTransaction:
                    description: LargestTransaction is the most distinct items in
                      one transaction.
                    format: int64
                    type: integer
                  lastDate:
                    description: LastDate is the day of the last line.
                    type: string
                  lines:
                    description: Lines counts the order lines in use.
                    format: int64
                    type: integer
                  negativeLines:
                    description: NegativeLines counts the lines whose utility is below
                      zero, such as returns.
                    format: int64
                    type: integer
                  repeatedLines:
                    description: RepeatedLines counts the lines that were added to
                      an earlier one of the same item and order.
                    format: int64
                    type: integer
                  sharedOrders:
                    description: SharedOrders counts the orders that are in more than
                      one file.
                    format: int64
                    type: integer
                  skipped:
                    description: Skipped counts the rows that were left out on purpose.
                    properties:
                      copies:
                        description: Copies counts the rows of orders that were taken
                          from another file, with dataset.sharedOrders.
                        format: int64
                        type: integer
                      excluded:
                        description: Excluded counts the rows of excluded items.
                        format: int64
                        type: integer
                      filtered:
                        description: Filtered counts the rows for which dataset.where
                          is not true.
                        format: int64
                        type: integer
                      noItem:
                        description: NoItem counts the rows that name no item.
                        format: int64
                        type: integer
                      noTransaction:
                        description: NoTransaction counts the rows that name no order.
                        format: int64
                        type: integer
                      outsideWindow:
                        description: OutsideWindow counts the rows outside the window.
                        format: int64
                        type: integer
                    type: object
                  totalUtility:
                    description: TotalUtility is the exact sum over the lines in use.
                    type: string
                  transactions:
                    description: Transactions counts all transactions in the window,
                      even those that exclusion empties.
                    format: int64
                    type: integer
                  unmatchedLines:
                    description: UnmatchedLines counts the rows that a lookup had
                      no match for.
                    format: int64
                    type: integer
                  unreadFolders:
                    description: UnreadFolders counts the partitions that the window
                      or dataset.where ruled out unread.
                    format: int64
                    type: integer
                  unreadRows:
                    description: UnreadRows counts the rows of the Parquet row groups
                      that they ruled out unread.
                    format: int64
                    type: integer
                required:
                - items
                - lines
                - totalUtility
                - transactions
                type: object
              groupCount:
                description: GroupCount is the number of groups in the whole result,
                  with spec.groupBy.
                format: int64
                type: integer
              groups:
                description: Groups describes each group of spec.groupBy. Where not
                  all fit, those without itemsets are kept first.
                items:
                  description: GroupSummary describes one group.
                  properties:
                    group:
                      description: Group holds the group's values, in the order of
                        spec.groupBy.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    itemsetCount:
                      description: ItemsetCount is the number of the group's itemsets.
                      format: int64
                      type: integer
                    reason:
                      description: Reason says why the group has no itemsets.
                      type: string
                    transactions:
                      description: Transactions counts the group's transactions.
                      format: int64
                      type: integer
                  required:
                  - group
                  - itemsetCount
                  - transactions
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              itemsetCount:
                description: ItemsetCount is the number of itemsets in the whole result.
                format: int64
                type: integer
              itemsets:
                description: 'Itemsets is the result: by group, then by the item of
                  spec.perItem, then by descending utility.'
                items:
                  description: An Itemset is a bundle of products.
                  properties:
                    affinity:
                      description: |-
                        Affinity is how many times more often than chance the items sell together, at the least. It is
                        unset for one item or fewer than 10 transactions. Like the next two figures, it may also be unset
                        past the first 1,000 itemsets.
                      type: string
                    confidence:
                      description: Confidence is the fraction of the transactions
                        with the item in for that hold all the items.
                      type: string
                    for:
                      description: For is the item whose list the itemset is in, with
                        spec.perItem.
                      type: string
                    group:
                      description: Group holds the values of the itemset's group,
                        in the order of spec.groupBy.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    items:
                      description: Items lists the items, in byte order.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    labels:
                      description: Labels holds the items' names, in the same order.
                        It is unset where the data has none.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    largestOrderShare:
                      description: LargestOrderShare is the fraction of the utility
                        that comes from the one best transaction.
                      type: string
                    lift:
                      description: |-
                        Lift is the support over what independent items would give. Large orders inflate it, so judge
                        a bundle by affinity.
                      type: string
                    medianPerOrder:
                      description: MedianPerOrder is the median of the itemset's utility
                        in the transactions that hold it.
                      type: string
                    support:
                      description: Support is the number of transactions that hold
                        all the items.
                      format: int64
                      type: integer
                    utility:
                      description: Utility is the exact sum of the items' utilities
                        in the transactions that hold them all.
                      type: string
                  required:
                  - items
                  - support
                  - utility
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              lastSuccess:
                description: LastSuccess is the latest run that succeeded. It stays
                  while a later run is active or has failed.
                properties:
                  attempt:
                    description: Attempt is the run's attempt number.
                    format: int32
                    type: integer
                  bundlesDigest:
                    description: |-
                      BundlesDigest changes when an itemset enters or leaves the result, and not with ranks or figures.
                      It is unset where the data had no transactions.
                    type: string
                  completionTime:
                    description: CompletionTime is when the run succeeded.
                    format: date-time
                    type: string
                  results:
                    description: Results names the MiningResults whose payloads together
                      hold the result.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - attempt
                - completionTime
                - results
                type: object
              observedGeneration:
                description: |-
                  ObservedGeneration is the generation that this status describes, or -1 before the operator has
                  seen the job.
                format: int64
                type: integer
              output:
                description: Output lists the files and the table that the run wrote.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              phase:
                description: Phase sums up the conditions for display.
                enum:
                - Pending
                - Running
                - Suspended
                - Succeeded
                - Failed
                type: string
              previousSuccess:
                description: PreviousSuccess is the successful run before that.
                properties:
                  attempt:
                    description: Attempt is the run's attempt number.
                    format: int32
                    type: integer
                  bundlesDigest:
                    description: |-
                      BundlesDigest changes when an itemset enters or leaves the result, and not with ranks or figures.
                      It is unset where the data had no transactions.
                    type: string
                  completionTime:
                    description: CompletionTime is when the run succeeded.
                    format: date-time
                    type: string
                  results:
                    description: Results names the MiningResults whose payloads together
                      hold the result.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - attempt
                - completionTime
                - results
                type: object
              progress:
                description: Progress tells how far the pods are. It is set only while
                  they work.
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
              run:
                description: Run identifies the latest run.
                properties:
                  attempt:
                    description: Attempt counts the job's runs from 1. It is part
                      of the names of the run's objects.
                    format: int32
                    type: integer
                  hash:
                    description: Hash covers the fields that decide the result.
                    type: string
                  rerun:
                    description: Rerun is the last value of spec.rerun that started
                      a run.
                    type: string
                  restarts:
                    description: |-
                      Restarts counts the times that the operator replaced the batch Job because a result was lost or
                      the source changed.
                    format: int32
                    type: integer
                  settingsHash:
                    description: SettingsHash covers pod, shards and timeout.
                    type: string
                required:
                - attempt
                - hash
                - settingsHash
                type: object
              startTime:
                description: StartTime is when the run was started.
                format: date-time
                type: string
              tracked:
                description: Tracked holds the figures of spec.track's itemsets, for
                  each group.
                items:
                  description: An Itemset is a bundle of products.
                  properties:
                    affinity:
                      description: |-
                        Affinity is how many times more often than chance the items sell together, at the least. It is
                        unset for one item or fewer than 10 transactions. Like the next two figures, it may also be unset
                        past the first 1,000 itemsets.
                      type: string
                    confidence:
                      description: Confidence is the fraction of the transactions
                        with the item in for that hold all the items.
                      type: string
                    for:
                      description: For is the item whose list the itemset is in, with
                        spec.perItem.
                      type: string
                    group:
                      description: Group holds the values of the itemset's group,
                        in the order of spec.groupBy.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    items:
                      description: Items lists the items, in byte order.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    labels:
                      description: Labels holds the items' names, in the same order.
                        It is unset where the data has none.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    largestOrderShare:
                      description: LargestOrderShare is the fraction of the utility
                        that comes from the one best transaction.
                      type: string
                    lift:
                      description: |-
                        Lift is the support over what independent items would give. Large orders inflate it, so judge
                        a bundle by affinity.
                      type: string
                    medianPerOrder:
                      description: MedianPerOrder is the median of the itemset's utility
                        in the transactions that hold it.
                      type: string
                    support:
                      description: Support is the number of transactions that hold
                        all the items.
                      format: int64
                      type: integer
                    utility:
                      description: Utility is the exact sum of the items' utilities
                        in the transactions that hold them all.
                      type: string
                  required:
                  - items
                  - support
                  - utility
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              truncated:
                description: Truncated is true where groups, itemsets or tracked holds
                  only what fits in 256 KiB.
                type: boolean
              usage:
                description: Usage is what the run took. It is set when the run ends,
                  also in failure.
                properties:
                  cpuTime:
                    description: CPUTime is the sum over all pods and threads.
                    type: string
                  peakMemory:
                    description: PeakMemory is the most memory that any one pod held,
                      such as 412Mi.
                    type: string
                  stages:
                    description: Stages lists the stages that the run reached, in
                      order.
                    items:
                      description: StageUsage is how long a stage took.
                      properties:
                        stage:
                          description: Stage is Reading, Searching, Merging or Writing.
                          type: string
                        time:
                          description: Time is that of the slowest pod.
                          type: string
                      required:
                      - stage
                      - time
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  version:
                    description: Version is the miner's version.
                    type: string
                required:
                - cpuTime
                - peakMemory
                type: object
              warnings:
                description: Warnings says what in the data or the result may be a
                  mistake, though it may well be meant.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              window:
                description: Window is the span that window.last stands for in this
                  run. It is fixed when the run starts.
                properties:
                  from:
                    description: From is the inclusive start.
                    format: date-time
                    type: string
                  to:
                    description: To is the exclusive end.
                    format: date-time
                    type: string
                required:
                - from
                - to
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
