export const ACCOUNT_ID = '123456789012';
export const REGION = 'us-east-1';
export const IMAGE_ID = 'ami-00000000000000001';
export const CLUSTER_NAME = 'demo';
export const VPC_ID = 'vpc-00000000000000001';
export const SECURITY_GROUP_ID = 'sg-00000000000000001';
/** The account's one IAM role, which the operator has made for Nodes. */
export const NODE_ROLE = `${CLUSTER_NAME}-node`;
/** The tag by which the subnets and the security group are found. Its value is the cluster's name. */
export const DISCOVERY_TAG = 'karpenter.sh/discovery';
