export const ACCOUNT_ID = '123456789012';
export const REGION = 'us-east-1';
export const ZONE = `${REGION}a`;
export const INSTANCE_TYPE = 'm5.xlarge';
export const IMAGE_ID = 'ami-00000000000000001';
