/** On a tenancy's namespace and cluster-wide objects. The value is the namespace's name. */
export const TENANCY_LABEL = 'scalesafe.dev/tenancy';

/** On the CustomResourceDefinitions that were installed for tenancies. */
export const INSTALLED_LABEL = 'scalesafe.dev/installed';
